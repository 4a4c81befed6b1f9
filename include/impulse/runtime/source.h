// Where a deferred result comes from, and sums of deferred counts.
#pragma once

#include <impulse/backend/late.h>
#include <impulse/runtime/alarm.h>
#include <impulse/runtime/ledger.h>

#include <limits>
#include <stdexcept>

namespace impulse::inline IMPULSE_BUILD::detail {

/// A result's hold on the call that produces it.
template <class Runtime>
class source {
 public:
  using record = call_record<Runtime>;

  /// While one lives, a copy of a result that was recorded in `capture` becomes the result of `launch`. That lets a
  /// plan hand out whatever its function returned, without knowing where in it the results are.
  class relaunch {
   public:
    relaunch(std::uint64_t capture, std::shared_ptr<record> launch) : capture_(capture), launch_(std::move(launch)) {
      active() = this;
    }
    ~relaunch() { active() = nullptr; }
    relaunch(const relaunch&) = delete;
    relaunch& operator=(const relaunch&) = delete;

    static const std::shared_ptr<record>& redirect(const std::shared_ptr<record>& call) {
      const relaunch* scope = active();
      return scope != nullptr && call && call->capture == scope->capture_ ? scope->launch_ : call;
    }

   private:
    static const relaunch*& active() {
      thread_local const relaunch* scope = nullptr;
      return scope;
    }

    std::uint64_t capture_;
    std::shared_ptr<record> launch_;
  };

  explicit source(std::shared_ptr<record> call) : call_(std::move(call)) {}
  source(const source& other) : call_(relaunch::redirect(other.call_)) {}
  source(source&&) noexcept = default;
  source& operator=(const source&) = default;
  source& operator=(source&&) noexcept = default;
  ~source() = default;

  [[nodiscard]] const std::shared_ptr<record>& call() const { return call_; }

  [[nodiscard]] bool ready() const {
    if (!call_->seen_done && call_->capture == 0 && call_->done.done()) call_->seen_done = true;
    return call_->seen_done;
  }

  void wait() const {
    check_fresh();
    if (!call_->seen_done) permit_wait();
    if (call_->capture != 0) {
      detail::throw_named<std::logic_error>(
          {": this result was recorded into a graph and has not been computed; return it from the "
           "plan's function, or write it out with impulse::store"});
    }
    call_->done.wait();
    call_->seen_done = true;
    alarms<Runtime>::instance().raise([&] { return call_->stream; });
  }

  void check_fresh() const {
    if (call_->expired) {
      detail::throw_named<stale_result>({": a later launch of its plan has overwritten this result"});
    }
  }

 private:
  std::shared_ptr<record> call_;
};

/// The least and the greatest that a count can be. The default is a plain integer, of which nothing is known.
struct limits {
  index lower = std::numeric_limits<index>::min();
  index upper = std::numeric_limits<index>::max();

  [[nodiscard]] bool known() const { return upper != std::numeric_limits<index>::max(); }
};

/// A constant plus a weighted sum of results: the host's side of a `late_count`, with any number of terms.
template <class Runtime>
struct deferred_sum {
  struct term {
    source<Runtime> from;
    const index* on_device = nullptr;  ///< null where the sum only has to follow a call, whose result the host knows
    const index* on_host = nullptr;
    limits range{0, 0};
    int weight = 0;
  };

  explicit deferred_sum(index known = 0) : constant(known) {}

  // Once a `pair` holds a result, nvcc takes the implicit forms of these for device code too, and warns.
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE deferred_sum(const deferred_sum& other) : constant(other.constant), terms(other.terms) {}
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE deferred_sum(deferred_sum&& other) noexcept
      : constant(other.constant), terms(other.terms.get_allocator()) {
    terms.swap(other.terms);
  }
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE deferred_sum& operator=(deferred_sum other) noexcept {
    constant = other.constant;
    terms.swap(other.terms);
    return *this;
  }
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE ~deferred_sum() {}  // NOLINT(modernize-use-equals-default)

  index constant;
  std::vector<term> terms;

  /// Like terms meet, so that `(first + count) - first` has the bound of `count`.
  deferred_sum& add(const deferred_sum& other, int sign) {
    constant += sign * other.constant;
    for (term next : other.terms) {
      next.weight *= sign;
      const auto is_like = [&](const term& held) {
        return held.on_device == next.on_device && held.from.call() == next.from.call();
      };
      if (const auto like = std::find_if(terms.begin(), terms.end(), is_like); like != terms.end()) {
        like->weight += next.weight;
      } else {
        terms.push_back(std::move(next));
      }
    }
    return *this;
  }

  [[nodiscard]] limits range() const {
    limits sum{constant, constant};
    for (const term& part : terms) {
      if (part.weight == 0) continue;
      if (!part.range.known()) return {};
      sum.lower += part.weight * (part.weight > 0 ? part.range.lower : part.range.upper);
      sum.upper += part.weight * (part.weight > 0 ? part.range.upper : part.range.lower);
    }
    return sum;
  }

  /// Throws unless this sum can be used as a count or an offset.
  [[nodiscard]] limits bounded_range() const {
    const limits sum = range();
    if (!sum.known()) {
      detail::throw_named<std::invalid_argument>(
          {": this deferred integer has no bound, so it is no count; give it one with "
           "impulse::at_most(policy, value, capacity)"});
    }
    return sum;
  }

  [[nodiscard]] index cells() const {
    return std::count_if(terms.begin(), terms.end(), [](const term& part) { return part.weight != 0; });
  }

  /// The sum as queued work reads it. It must have no more than `late_count::most_terms` cells.
  [[nodiscard]] late_count as_late() const {
    const limits sum = range();
    late_count count{.constant = constant, .lower = sum.lower, .upper = sum.upper};
    int used = 0;
    for (const term& part : terms) {
      if (part.weight == 0) continue;
      count.cells[used] = part.on_device;
      count.weights[used++] = part.weight;
    }
    return count;
  }

  [[nodiscard]] bool ready() const {
    return std::all_of(terms.begin(), terms.end(), [](const term& part) { return part.from.ready(); });
  }

  [[nodiscard]] bool expires() const {
    return std::any_of(terms.begin(), terms.end(), [](const term& part) { return part.from.call()->expires; });
  }

  [[nodiscard]] index get() const {
    index sum = constant;
    for (const term& part : terms) {
      part.from.wait();
      if (part.weight != 0) sum += part.weight * *part.on_host;
    }
    return sum;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
