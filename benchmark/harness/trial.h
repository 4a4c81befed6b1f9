// One row's data and contenders. It knows nothing of Impulse, so the peers need no rebuilding when Impulse changes.
#pragma once

#include <harness/platform.h>

#include <bit>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

namespace bench {

/// What a call returns to the host, a count or a sum, as bits to compare. Zero if it returns nothing.
using answer = u64;

template <class T>
answer as_answer(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<answer>(static_cast<f64>(value));
  } else if constexpr (std::is_pointer_v<T>) {
    return std::bit_cast<answer>(value);
  } else {
    return static_cast<answer>(value);
  }
}

/// Makes a call and sees it finished. One that returns a value has waited by itself.
template <class Call, class Wait>
answer finish(const Call& call, const Wait& wait) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    wait();
    return 0;
  } else {
    return as_answer(call());
  }
}

struct contender {
  std::string name;
  /// What is timed: from the first call to the finished result.
  std::function<answer()> run;
  /// For one that leaves its answer on the device, or its output elsewhere: brings them in, outside the timing.
  std::function<answer()> collect{};
};

struct timing {
  std::string name;
  double microseconds;
};

class trial;

/// Each peer that can do a job has an entry here, which adds it to a trial. A job is a struct of pointers.
template <class Job>
std::vector<std::function<void(trial&, const Job&)>>& offers() {
  static std::vector<std::function<void(trial&, const Job&)>> all;
  return all;
}

class trial {
 public:
  /// Arrays have room for `bound` elements, of which the first `count` are live.
  trial(index count, index bound) : count_(count), bound_(bound) {}
  trial(const trial&) = delete;
  trial& operator=(const trial&) = delete;
  ~trial();

  [[nodiscard]] index count() const { return count_; }
  [[nodiscard]] index bound() const { return bound_; }

  /// Memory that is neither restored nor checked.
  template <class T>
  T* scratch(index elements) {
    return static_cast<T*>(take(static_cast<std::size_t>(elements) * sizeof(T)));
  }

  template <class T>
  const T* input(shape distribution) {
    T* const data = scratch<T>(bound_);
    const auto generate = [data, distribution, count = count_, array = generators_.size()](u64 data_set) {
      platform::generate(data, count, distribution, data_set << 32 | array);
    };
    generate(0);
    generators_.emplace_back(generate);
    return data;
  }

  /// Overwritten before each run, so that no contender passes on another's work, and checked after it.
  template <class T>
  T* output() {
    return static_cast<T*>(watch(sizeof(T), nullptr));
  }

  /// A copy of `original` that is restored before each run, and checked after it.
  template <class T>
  T* in_place(const T* original) {
    return static_cast<T*>(watch(sizeof(T), original));
  }

  /// The same for a result that is not an array on the device.
  void watch(std::function<void()> restore, std::function<u64()> digest);

  /// Brings in every peer that offers to do `job`.
  template <class Job>
  void against(const Job& job) {
    for (const auto& add : offers<Job>()) add(*this, job);
  }

  void add_peer(contender peer) { peers_.push_back(std::move(peer)); }
  [[nodiscard]] bool has_peers() const { return !peers_.empty(); }

  /// The median time of each peer, and last of `ours`. Throws unless every run gives the same result.
  [[nodiscard]] std::vector<timing> race(const contender& ours) const;

 private:
  struct result;

  void* take(std::size_t bytes);
  void* watch(std::size_t element_bytes, const void* original);
  [[nodiscard]] std::size_t data_sets() const;
  [[nodiscard]] result run_once(const contender& runner, std::size_t data_set) const;

  index count_;
  index bound_;
  std::vector<std::pair<std::size_t, void*>> blocks_;
  std::vector<std::function<void(u64)>> generators_;
  std::vector<std::function<void()>> restores_;
  std::vector<std::function<u64()>> digests_;
  std::vector<contender> peers_;
};

/// `const registration name([] { ... });` runs its function before `main`. Rows and peers enter that way, so a build
/// has those whose files it links.
struct registration {
  explicit registration(void (*enter)()) { enter(); }
};

}  // namespace bench
