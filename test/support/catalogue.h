// The catalogue: a row for each overload of each algorithm, beside the same job done by `std::` or a plain loop.
//
//   const family copies{
//       {CALL(copy, known, on.first, on.last, on.output), SAME_AS(return std::copy(on.first, on.last, on.output);)},
//       {CALL(unique, computed, ...), SAME_AS(...), PROVIDED(std::sort(on.first, on.last);)},
//   };
//   TEST_CASE("the copies keep every promise") { check_promises(copies); }
//
// Each row is put through every policy, a shut stream, deferred arguments and a plan.
#pragma once

#include <impulse/deferred.h>

#include <support/inputs.h>
#include <support/ways.h>

#include <climits>
#include <functional>
#include <string>
#include <typeinfo>

namespace support {

/// What an algorithm works on: two inputs and two outputs, and a value. `first` holds numbers in ±1000 and `other`
/// holds 0, 1 and 2, `count` of each. Each output has room for twice as many.
template <class Position, class Count, class Value>
struct operands {
  Position first, last, other, other_last, output, other_output;
  Count count;
  Value value;
};

using host_operands = operands<int*, index, int>;
using known_operands = operands<impulse::device_ptr<int>, index, int>;
using late_operands =
    operands<impulse::deferred<impulse::device_ptr<int>>, impulse::deferred<index>, impulse::deferred<int>>;

/// What a reference writes where the algorithm may leave anything.
inline constexpr int unspecified = INT_MIN;

/// Whatever an algorithm returned, as numbers: a value as it is, and a position as its offset from `first`.
class outcome {
 public:
  template <class Algorithm, class Policy, class Operands>
  outcome(const Algorithm& algorithm, const Policy& policy, const Operands& on)
      : type_(&typeid(decltype(algorithm(policy, on)))) {
    if constexpr (std::is_void_v<decltype(algorithm(policy, on))>) {
      algorithm(policy, on);
    } else {
      add(algorithm(policy, on), on.first);
    }
  }

  [[nodiscard]] std::vector<index> get() const {
    return mapped(parts_, [](const part& held) { return held.get(); });
  }

  [[nodiscard]] const std::type_info& type() const { return *type_; }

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

  const std::type_info* type_;
  std::vector<part> parts_;
};

/// Whether the host needs the work's result in order to return, which is when `par_eager` waits.
enum result_kind { known, computed };

/// One overload, compiled for each way of calling it.
struct overload {
  template <class Call>
  overload(const char* called, const char* with, result_kind kind, Call call)
      : name(called), arguments(with), returns(kind) {
    const auto run = [call](const auto& policy, const auto& on) { return outcome(call, policy, on); };
    blocking = run;
    eager = run;
    queued = run;
    late = run;
#if !defined(IMPULSE_GPU)
    serial = run;
#endif
  }

  std::string name;
  std::string arguments;
  result_kind returns;
  std::function<outcome(impulse::par_t, const known_operands&)> blocking;
  std::function<outcome(impulse::par_eager_t, const known_operands&)> eager;
  std::function<outcome(impulse::par_nosync_t, const known_operands&)> queued;
  std::function<outcome(impulse::par_nosync_t, const late_operands&)> late;
  /// Empty in a GPU build: `seq` is the same code in every build, so the slow compilers are spared it.
  std::function<outcome(impulse::seq_t, const host_operands&)> serial;
};

struct algorithm {
  overload call;
  std::function<outcome(const host_operands&)> reference;
  /// Brings the inputs into the state that the algorithm requires.
  std::function<void(const host_operands&)> prepare = [](const host_operands&) {};
};

/// The rows of one file.
class family {
 public:
  family(std::initializer_list<algorithm> rows) : rows_(rows) { all().push_back(this); }

  [[nodiscard]] const std::vector<algorithm>& rows() const { return rows_; }

  /// Every family that is linked into the program.
  static std::vector<const family*>& all() {
    static std::vector<const family*> families;
    return families;
  }

 private:
  std::vector<algorithm> rows_;
};

/// The body of a family's test case.
void check_promises(const family& tried);

template <class Reference>
auto reference_of(Reference reference) {
  return [reference](const host_operands& on) {
    return outcome([&](int /*policy*/, const host_operands& given) { return reference(given); }, 0, on);
  };
}

struct by_tens {
  IMPULSE_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

}  // namespace support

// clang-format off
#define CALL(name, kind, ...) \
  {#name, #__VA_ARGS__, kind, [](auto policy, const auto& on) { return impulse::name(policy, __VA_ARGS__); }}
#define SAME_AS(...) support::reference_of([]([[maybe_unused]] const support::host_operands& on) { __VA_ARGS__ })
#define PROVIDED(...) [](const support::host_operands& on) { __VA_ARGS__ }
// clang-format on
