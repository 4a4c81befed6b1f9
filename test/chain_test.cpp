// Random chains of the catalogue's rows. Each link has arrays of its own, which queued work fills from the link before,
// so one comparison at the end covers every link, and the bytes around each of its outputs.
#include <impulse/copy.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/transform.h>

#include <support/chains.h>
#include <support/trial.h>

#include <sstream>

namespace support {
namespace {

using ints = std::vector<int>;
using position = impulse::device_ptr<int>;

/// Brings any number back into what the catalogue allows for `first`.
struct squeeze {
  IMPULSE_HOST_DEVICE int operator()(int number) const { return number % 1001; }
};

struct keep_some {
  int of_sixteen;
  IMPULSE_HOST_DEVICE bool operator()(int number) const { return (number + 1000) * 7 % 16 < of_sixteen; }
};

/// Makes `other` from `first`. A wide stripe makes long runs of a sorted input.
struct stripe {
  int width;
  IMPULSE_HOST_DEVICE int operator()(int number) const { return (number + 1000) / width % 3; }
};

enum way { queued, late, blocking, eager, serial };
constexpr const char* way_names[] = {"par_nosync", "par_nosync, deferred", "par", "par_eager", "seq"};

struct link {
  const algorithm* row;
  way how;
  index start;  ///< of `first`, in the array that holds all the links
  index count;
  int value;
  index source;  ///< where the link before left what becomes this one's input
  keep_some keep;
  stripe stripes;
  std::vector<index> returned;
};

/// A chain, and what the references make of it.
class chain {
 public:
  explicit chain(chance& dice)
      : length_(dice.length(capacity)),
        bound_(length_ + dice.among({0, 1, 5000})),
        input_room_(length_ + 128 + dice.below(4)),
        output_room_(2 * length_ + 4096 + dice.below(4)),
        is_plan_(dice.below(4) == 0) {
    const int links = 1 + dice.below(5);
    lay_out_input(dice, links);
    for (int tries = 0; std::ssize(links_) < links && tries < 20; ++tries) add_link(dice);
  }

  [[nodiscard]] verdict run(const impulse::stream& stream) const;

  friend std::ostream& operator<<(std::ostream& out, const chain& given) {
    for (const link& each : given.links_) {
      out << each.row->call.name << '(' << each.row->call.arguments << ") under " << way_names[each.how] << ": "
          << each.count << " elements from " << each.start << ", with " << each.value << '\n';
    }
    return out << (given.is_plan_ ? "as a plan" : "called");
  }

 private:
  [[nodiscard]] index link_room() const { return 2 * input_room_ + 2 * output_room_ + 16; }

  template <class Position, class Count, class Value>
  [[nodiscard]] operands<Position, Count, Value> from(const Position& first, const Count& count,
                                                      const Value& value) const {
    const Position other = first + input_room_;
    const Position output = other + input_room_;
    return {first, first + count, other, other + count, output, output + output_room_, count, value};
  }

  void lay_out_input(chance& dice, int links) {
    input_.assign(static_cast<std::size_t>(links * link_room()), -77);
    const int spread = dice.among({0, 2, 40, 1000, 1000});
    const ints first = random_ints(input_room_, -spread, spread, dice.bits());
    const ints other = random_ints(input_room_, 0, 2, dice.bits());
    for (int i = 0; i < links; ++i) {
      starts_.push_back(i * link_room() + dice.below(16));
      std::copy(other.begin(), other.end(), std::copy(first.begin(), first.end(), input_.begin() + starts_.back()));
    }
    expected_ = input_;
  }

  /// Adds nothing if the link before leaves what the row that it draws cannot take.
  void add_link(chance& dice) {
    const auto& families = family::all();
    std::vector<const algorithm*> rows;
    for (const family* each : families) {
      for (const algorithm& row : each->rows()) rows.push_back(&row);
    }
    link next{};
    next.row = rows[static_cast<std::size_t>(dice.below(std::ssize(rows)))];
    next.how = static_cast<way>(dice.below(is_plan_ ? 2 : next.row->call.serial ? 5 : 4));
    next.start = starts_[links_.size()];
    next.count = length_;
    next.value = dice.below(17) - 5;
    if (links_.empty()) {
      next.row->prepare(from(input_.data() + next.start, next.count, next.value));
      expected_ = input_;
    } else if (!feed(dice, next)) {
      std::copy_n(input_.begin() + next.start, link_room() - 16, expected_.begin() + next.start);
      return;
    }
    next.returned = next.row->reference(from(expected_.data() + next.start, next.count, next.value)).get();
    links_.push_back(std::move(next));
  }

  bool feed(chance& dice, link& next) {
    const link& last = links_.back();
    const index output = last.start + 2 * input_room_;
    next.source = expected_[static_cast<std::size_t>(output)] != -77 && dice.below(4) != 0 ? output : last.start;
    next.keep = {dice.among({16, 16, 16, 16, 16, 15, 8, 1, 0})};
    next.stripes = {dice.among({1, 50, 700, 3000})};

    const int* const source = expected_.data() + next.source;
    if (std::count(source, source + last.count, unspecified) != 0) return false;
    int* const first = expected_.data() + next.start;
    const auto squeezed = tabulate(last.count, [&](index i) { return squeeze{}(source[i]); });
    next.count = std::copy_if(squeezed.begin(), squeezed.end(), first, next.keep) - first;
    std::transform(first, first + next.count, first + input_room_, next.stripes);

    // Only the host could prepare an input, so past the first link a row has to find its input ready.
    const ints fed(first, first + link_room() - 16);
    next.row->prepare(from(first, next.count, next.value));
    return std::equal(fed.begin(), fed.end(), first);
  }

  std::vector<outcome> queue(impulse::par_nosync_t policy, position arrays) const;
  [[nodiscard]] verdict agrees(const std::vector<outcome>& results, const guarded<int>& arrays) const;

  index length_;
  index bound_;
  index input_room_;
  index output_room_;
  bool is_plan_;
  std::vector<index> starts_;
  std::vector<link> links_;
  ints input_;
  ints expected_;
};

std::vector<outcome> chain::queue(impulse::par_nosync_t policy, position arrays) const {
  std::vector<outcome> results;
  impulse::deferred<index> count = impulse::at_most(policy, length_, bound_);
  for (const link& each : links_) {
    const position first = arrays + each.start;
    if (&each != &links_.front()) {
      const auto source = impulse::make_transform_iterator(arrays + each.source, squeeze{});
      const auto last = impulse::copy_if(policy, source, source + count, first, each.keep);
      impulse::transform(policy, first, last, first + input_room_, each.stripes);
      count = last - first;
    }
    const overload& call = each.row->call;
    const known_operands known = from(first, each.count, each.value);
    if (each.how == late) {
      const impulse::deferred<int> value = impulse::eval(policy, impulse::identity<>{}, each.value);
      const index shift = each.start % 16;
      results.push_back(call.late(policy, from((first - shift) + impulse::at_most(policy, shift, 16), count, value)));
    } else if (each.how == queued) {
      results.push_back(call.queued(policy, known));
    } else if (each.how == eager) {
      results.push_back(call.eager(impulse::par_eager.on(policy.stream()), known));
    } else if (each.how == blocking) {
      results.push_back(call.blocking(impulse::par.on(policy.stream()), known));
    } else {
      impulse::synchronize(policy);
      results.push_back(call.serial({}, from(first.get(), each.count, each.value)));
    }
  }
  return results;
}

verdict chain::agrees(const std::vector<outcome>& results, const guarded<int>& arrays) const {
  const ints actual = arrays.read();
  std::ostringstream fault;
  fault << arrays.holds(actual);
  for (std::size_t i = 0; i < links_.size(); ++i) {
    if (results[i].get() != links_[i].returned) fault << "link " << i << " returned the wrong result; ";
  }
  if (actual == expected_) return {fault.str()};
  const auto [is, should_be] = std::mismatch(actual.begin(), actual.end(), expected_.begin(),
                                             [](int a, int b) { return a == b || b == unspecified; });
  if (const index at = is - actual.begin(); is != actual.end()) {
    fault << "element " << at << ", in link " << at / link_room() << ", is " << *is << ", not " << *should_be;
  }
  return {fault.str()};
}

verdict chain::run(const impulse::stream& stream) const {
  const auto policy = impulse::par_nosync.on(stream);
  const guarded<int> arrays(input_);
  if (!is_plan_) return agrees(queue(policy, arrays.begin()), arrays);

  auto plan = impulse::compile(policy, [&](impulse::par_nosync_t recorder) { return queue(recorder, arrays.begin()); });
  if (const verdict first = agrees(plan.launch(), arrays); !first) return first;
  arrays.assign(input_);  // the second launch meets whatever the first left in the plan's scratch
  return agrees(plan.launch(), arrays);
}

}  // namespace

TEST_CASE("random chains of the catalogue's rows agree with their references", "[chains]") {
  REQUIRE_FALSE(family::all().empty());
  const impulse::stream stream;
  for_each_chain(capacity < 20'000 ? 150 : 1000, [&](chance& dice) {
    const chain drawn(dice);
    if (const verdict result = drawn.run(stream); !result) FAIL(drawn << '\n' << result);
  });
}

}  // namespace support
