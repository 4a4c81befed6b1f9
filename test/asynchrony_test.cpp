// Every algorithm keeps the same promises about waiting. An algorithm joins with one line in `algorithms()`.
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/scan.h>
#include <impulse/segmented_sort.h>
#include <impulse/sequence.h>
#include <impulse/sort.h>
#include <impulse/top_k.h>
#include <impulse/transform.h>
#include <impulse/transform_reduce.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include <support/gate.h>
#include <support/inputs.h>
#include <support/ways.h>

#include <cmath>
#include <functional>
#include <numeric>
#include <string>

namespace support {
namespace {

using ints = std::vector<int>;
using pointer = impulse::device_ptr<int>;

/// What an algorithm works on: two inputs and two outputs of `count` elements each, and a value.
template <class Position, class Count, class Value>
struct operands {
  Position first, last, other, output, other_output;
  Count count;
  Value value;
};

/// The four arrays lie in one, `capacity` apart, so that one comparison covers them and an offset names any position.
constexpr index capacity = 70'001;

template <class Position, class Count, class Value>
operands<Position, Count, Value> lay_out(const Position& first, const Count& count, const Value& value) {
  return {first, first + count, first + capacity, first + 2 * capacity, first + 3 * capacity, count, value};
}

/// The arguments of one run: where the ranges start in their arrays, their length, and the value.
struct setting {
  int start;
  int count;
  int value;

  friend std::ostream& operator<<(std::ostream& out, const setting& given) {
    return out << given.count << " elements from " << given.start << ", with " << given.value;
  }
};

constexpr setting full{0, capacity, 11};
constexpr std::array<setting, 7> settings{
    {{3, 4097, -5}, {0, 0, 7}, full, {1, 1, 2}, {capacity, 0, -1}, {64, 33, 0}, {5, 50'000, 9}}};

using host_operands = operands<int*, index, int>;
using known_operands = operands<pointer, index, int>;
using late_operands = operands<impulse::deferred<pointer>, impulse::deferred<index>, impulse::deferred<int>>;

/// Whatever an algorithm returned, as numbers: a value as it is, and a position as its offset from `first`.
class outcome {
 public:
  template <class Algorithm, class Policy, class Operands>
  outcome(const Algorithm& algorithm, const Policy& policy, const Operands& on) {
    if constexpr (std::is_void_v<decltype(algorithm(policy, on))>) {
      algorithm(policy, on);
    } else {
      add(algorithm(policy, on), on.first);
    }
  }

  [[nodiscard]] std::vector<index> get() const {
    return mapped(parts_, [](const part& held) { return held.get(); });
  }

  [[nodiscard]] bool any_ready() const {
    return std::any_of(parts_.begin(), parts_.end(), [](const part& held) { return held.ready && held.ready(); });
  }

 private:
  struct part {
    std::function<index()> get;
    std::function<bool()> ready;  ///< empty for a plain result
  };

  template <class T, class Position>
  void add(const T& result, const Position& first) {
    if constexpr (requires { result.second; }) {
      add(result.first, first);
      add(result.second, first);
    } else if constexpr (std::is_same_v<decltype(value_of(result)), decltype(value_of(first))>) {
      add(result - first, first);
    } else if constexpr (requires { result.ready(); }) {
      parts_.push_back({[result] { return index{result.get()}; }, [result] { return result.ready(); }});
    } else {
      parts_.push_back({[result] { return index{result}; }, nullptr});
    }
  }

  std::vector<part> parts_;
};

/// Whether the host needs the work's result in order to return, which is when `par_eager` waits.
enum class result { known, computed };

struct algorithm {
  template <class Call>
  algorithm(const char* called, result kind, Call call) : name(called), returns(kind) {
    const auto run = [call](const auto& policy, const auto& on) { return outcome(call, policy, on); };
    serial = run;
    blocking = run;
    eager = run;
    queued = run;
    late = run;
  }

  std::string name;
  result returns;
  std::function<outcome(impulse::seq_t, const host_operands&)> serial;
  std::function<outcome(impulse::par_t, const known_operands&)> blocking;
  std::function<outcome(impulse::par_eager_t, const known_operands&)> eager;
  std::function<outcome(impulse::par_nosync_t, const known_operands&)> queued;
  std::function<outcome(impulse::par_nosync_t, const late_operands&)> late;
};

struct increment {
  IMPULSE_HOST_DEVICE void operator()(int& number) const { ++number; }
};

struct by_tens {
  IMPULSE_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

struct square {
  IMPULSE_HOST_DEVICE index operator()(index number) const { return number * number; }
};

/// The offsets of segments that grow, and then pass the end of any range.
auto squares() { return impulse::make_transform_iterator(impulse::counting_iterator<index>(0), square{}); }

std::vector<algorithm> algorithms() {
  constexpr result known = result::known;
  constexpr result computed = result::computed;
  using negate = impulse::negate<>;
  using plus = impulse::plus<>;
  // clang-format off
#define ROW(name, kind, ...) {#name, kind, [](auto policy, const auto& on) { return impulse::name(policy, __VA_ARGS__); }}
  return {
      ROW(copy, known, on.first, on.last, on.output),
      ROW(copy_if, computed, on.first, on.last, on.output, is_even{}),
      ROW(copy_if, computed, on.first, on.last, on.other, on.output, is_even{}),
      ROW(copy_n, known, on.first, on.count, on.output),
      ROW(exclusive_scan, known, on.first, on.last, on.output, on.value),
      ROW(fill, known, on.first, on.last, on.value),
      ROW(fill_n, known, on.first, on.count, on.value),
      ROW(for_each, known, on.first, on.last, increment{}),
      ROW(for_each_n, known, on.first, on.count, increment{}),
      ROW(inclusive_scan, known, on.first, on.last, on.output),
      ROW(inclusive_scan, known, on.first, on.last, on.output, on.value, plus{}),
      ROW(reduce, computed, on.first, on.last, on.value),
      ROW(reduce_by_key, computed, on.other, on.other + on.count, on.first, on.output, on.other_output),
      ROW(segmented_sort, known, on.first, on.last, squares(), squares() + on.count),
      ROW(segmented_sort_by_key, known, on.first, on.last, on.other, squares(), squares() + on.count, by_tens{}),
      ROW(sequence, known, on.first, on.last, on.value, on.value),
      ROW(sort, known, on.first, on.last),
      ROW(sort, known, on.first, on.last, impulse::by(negate{})),
      ROW(sort_by_key, known, on.first, on.last, on.other, by_tens{}),
      ROW(stable_sort, known, on.first, on.last),
      ROW(stable_sort_by_key, known, on.first, on.last, on.other, by_tens{}),
      ROW(top_k, known, on.first, on.last, 100, on.output, by_tens{}),
      ROW(top_k_by_key, known, on.first, on.last, on.other, 100, on.output, on.other_output, by_tens{}),
      ROW(transform, known, on.first, on.last, on.output, negate{}),
      ROW(transform, known, on.first, on.last, on.other, on.output, plus{}),
      ROW(transform_reduce, computed, on.first, on.last, negate{}, on.value, plus{}),
  };
#undef ROW
  // clang-format on
}

/// An algorithm's arrays on the device, and what `seq` makes of the same ones on the host.
class trial {
 public:
  explicit trial(const algorithm& tried) : tried_(tried) {}

  [[nodiscard]] const impulse::stream& stream() const { return stream_; }
  [[nodiscard]] impulse::par_nosync_t policy() const { return impulse::par_nosync.on(stream_); }

  /// Poisons the arrays, and sets the parameters that `late` loads.
  void clear(const setting& given) const {
    data_.assign({});
    parameters_.assign({given.start, given.count, given.value});
  }

  [[nodiscard]] verdict untouched() const { return data_.holds({}); }

  /// Queues the copy that fills the arrays. Work that strays to another stream, or runs early, meets poison.
  void queue_input() const { impulse::copy(policy(), original_.begin(), original_.end(), data_.begin()); }

  [[nodiscard]] known_operands known(const setting& given) const {
    return lay_out(data_.begin() + given.start, index{given.count}, given.value);
  }

  /// Every position, the count and the value are deferred.
  [[nodiscard]] late_operands late(const impulse::par_nosync_t& loader) const {
    const auto parameter = [&](index i) { return impulse::load(loader, parameters_.begin() + i); };
    return lay_out(data_.begin() + impulse::at_most(loader, parameter(0), capacity),
                   impulse::at_most(loader, parameter(1), capacity), parameter(2));
  }

  void check(const setting& given, const outcome& actual) const {
    ints expected = input();
    const outcome reference =
        tried_.serial({}, lay_out(expected.data() + given.start, index{given.count}, given.value));
    CHECK(actual.get() == reference.get());
    CHECK(data_.holds(expected));
  }

  /// Runs `call` once to load its kernels and grow the pool, and then again behind a shut gate.
  void check_returns_at_once(const setting& given, const std::function<outcome()>& call) const {
    warm_up(given, call);
    gate shut(stream_.native_handle());
    const outcome actual = [&] {
      const impulse::no_wait_scope scope;
      queue_input();
      outcome returned = call();
      CHECK_FALSE(returned.any_ready());
      return returned;
    }();
    CHECK(shut.open());
    check(given, actual);
  }

  void warm_up(const setting& given, const std::function<outcome()>& call) const {
    clear(given);
    queue_input();
    static_cast<void>(call());
    clear(given);
  }

 private:
  static const ints& input() {
    static const ints all = [] {
      ints arrays = random_ints(capacity, -1000, 1000);
      const ints few_values = random_ints(capacity, 0, 2, 1);
      arrays.insert(arrays.end(), few_values.begin(), few_values.end());
      arrays.resize(4 * capacity, -77);
      return arrays;
    }();
    return all;
  }

  const algorithm& tried_;
  impulse::stream stream_;
  guarded<int> original_{input()};
  guarded<int> data_{4 * capacity};
  guarded<int> parameters_{3};
};

/// The first word of the `would_wait` that `call` throws where no wait is allowed.
std::string refusal(const std::function<outcome()>& call) {
  try {
    const impulse::no_wait_scope scope;
    static_cast<void>(call());
  } catch (const impulse::would_wait& error) {
    const std::string message = error.what();
    return message.substr(0, message.find(' '));
  }
  return "no refusal";
}

}  // namespace

TEST_CASE("every algorithm keeps its promises about waiting") {
  static const std::vector<algorithm> table = algorithms();
  const std::size_t row = GENERATE(range(std::size_t{0}, table.size()));
  const algorithm& tried = table[row];
  CAPTURE(row, tried.name);
  const trial run(tried);

  SECTION("par_nosync returns while its stream is shut") {
    for (const setting& given : {settings.front(), full}) {
      CAPTURE(given);
      run.check_returns_at_once(given, [&] { return tried.queued(run.policy(), run.known(given)); });
    }
  }

  SECTION("so it does when every argument is deferred, whatever the count turns out to be") {
    for (const setting& given : settings) {
      CAPTURE(given);
      run.check_returns_at_once(given, [&] { return tried.late(run.policy(), run.late(run.policy())); });
    }
  }

  SECTION("par finishes while another stream is shut") {
    const auto call = [&] { return tried.blocking(impulse::par.on(run.stream()), run.known(full)); };
    run.warm_up(full, call);
    const impulse::stream other;
    gate shut(other.native_handle());
    run.queue_input();
    const outcome actual = call();
    CHECK(shut.open());
    run.check(full, actual);
  }

  SECTION("par and par_eager wait only where they say, and name the call that would") {
    const auto policy = impulse::par_eager.on(run.stream());
    const auto eagerly = [&] { return tried.eager(policy, run.known(full)); };
    const auto blocking = [&] { return tried.blocking(impulse::par, run.known(full)); };
    CHECK(refusal(blocking) == "impulse::" + tried.name);
    if (tried.returns == result::known) {
      run.check_returns_at_once(full, eagerly);
    } else {
      CHECK(refusal(eagerly) == "impulse::" + tried.name);
      run.clear(full);
      run.queue_input();
      run.check(full, eagerly());
    }
  }

  SECTION("a plan is recorded without running, and launched with other counts") {
    run.clear(full);
    auto plan = impulse::compile(
        run.policy(), [&](impulse::par_nosync_t recorder) { return tried.late(recorder, run.late(recorder)); });
    CHECK(run.untouched());
    for (const setting& given : settings) {
      CAPTURE(given);
      run.check_returns_at_once(given, [&] { return plan.launch(); });
    }
  }
}

TEST_CASE("floating-point folds give one bit pattern under every policy, from run to run") {
#if defined(SUPPORT_REAL_GPU)
  constexpr int runs = 20;
  constexpr index longest = index{1} << 22;
#else
  constexpr int runs = 2;
  constexpr index longest = many;
#endif
  const std::vector<float> values = random_floats(longest);
  const guarded<float> input(values);
  const guarded<float> shifted(values, 1);
  const guarded<int> keys(tabulate(longest, [](index i) { return static_cast<int>(i < 9000 ? i / 70 : i / 30'011); }));
  const guarded<int> keys_out(longest);
  const guarded<float> scanned(longest);
  const guarded<float> sums(longest);
  const guarded<index> live(1);
  const impulse::stream stream;
  const auto policy = impulse::par_nosync.on(stream);

  const auto fold = [&](auto under, auto first, auto count) {
    impulse::inclusive_scan(under, first, first + count, scanned.begin());
    impulse::reduce_by_key(under, keys.begin(), keys.begin() + count, first, keys_out.begin(), sums.begin());
    return impulse::reduce(under, first, first + count);
  };
  const auto fold_live = [&](impulse::par_nosync_t under) {
    return fold(under, input.begin(), impulse::at_most(under, impulse::load(under, live.begin()), longest));
  };
  auto plan = impulse::compile(policy, fold_live);

  for (const index count : {longest, longest / 3, index{5000}, index{100}}) {
    CAPTURE(count);
    live.assign({count});
    scanned.assign({});
    sums.assign({});
    const float total = fold(impulse::par, input.begin(), count);
    const std::vector<float> first_scan = scanned.read();
    const std::vector<float> first_sums = sums.read();
    const double exact = std::accumulate(values.begin(), values.begin() + count, 0.0);
    CHECK(std::abs(total - exact) < 0.1);
    CHECK(std::abs(first_scan[static_cast<std::size_t>(count - 1)] - exact) < 0.1);

    const auto repeats = [&](const char* way, const std::function<float()>& again) {
      CAPTURE(way);
      scanned.assign({});
      sums.assign({});
      CHECK(std::bit_cast<std::uint32_t>(again()) == std::bit_cast<std::uint32_t>(total));
      CHECK(scanned.holds(first_scan));
      CHECK(sums.holds(first_sums));
    };
    for (int i = 0; i < (count == longest ? runs : 1); ++i) {
      repeats("par", [&] { return fold(impulse::par, input.begin(), count); });
      repeats("par_nosync", [&] { return fold(policy, input.begin(), count).get(); });
      repeats("deferred", [&] { return fold_live(policy).get(); });
      repeats("plan", [&] { return plan.launch().get(); });
    }
    repeats("misaligned", [&] { return fold(impulse::par_eager, shifted.begin(), count); });
  }
}

}  // namespace support
