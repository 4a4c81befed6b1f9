// A scan that starts again with each run of equal keys, as a plain scan of values that carry two flags.
#pragma once

#include <impulse/backend/scan.h>
#include <impulse/detail/accumulator.h>
#include <impulse/detail/run_iterator.h>
#include <impulse/iterator/transform_output_iterator.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The fold of the last run in a stretch of the input.
template <class Accumulator>
struct run_sum {
  Accumulator sum;
  bool whole;   ///< the run starts within the stretch, so nothing earlier counts
  bool closed;  ///< the run ends with the stretch
};

template <class Operator>
struct continue_run {
  Operator op;

  IMPULSE_EITHER_SIDE
  template <class Accumulator>
  IMPULSE_HOST_DEVICE run_sum<Accumulator> operator()(const run_sum<Accumulator>& earlier,
                                                      const run_sum<Accumulator>& later) {
    if (earlier.closed || later.whole) return {later.sum, true, later.closed};
    return {static_cast<Accumulator>(op(earlier.sum, later.sum)), earlier.whole, later.closed};
  }

  template <class Accumulator>
  static bool restarts_after(const run_sum<Accumulator>& element) {
    return element.closed || element.whole;
  }
};

/// Makes the elements of an inclusive scan.
template <class Accumulator>
struct closing_runs {
  using result = run_sum<Accumulator>;

  IMPULSE_HOST_DEVICE explicit closing_runs(none /*unused*/) {}

  IMPULSE_EITHER_SIDE
  template <class Value>
  IMPULSE_HOST_DEVICE result operator()(const Value& value, bool ends) const {
    return {static_cast<Accumulator>(value), false, ends};
  }
};

/// Makes those of an exclusive scan, which has no use for the last value of a run, and puts the next one's init there.
template <class Accumulator>
struct opening_runs {
  using result = run_sum<Accumulator>;

  Accumulator init;

  IMPULSE_EITHER_SIDE
  template <class Init>
  IMPULSE_HOST_DEVICE explicit opening_runs(const Init& given) : init(static_cast<Accumulator>(given)) {}

  IMPULSE_EITHER_SIDE
  template <class Value>
  IMPULSE_HOST_DEVICE result operator()(const Value& value, bool ends) const {
    return {ends ? init : static_cast<Accumulator>(value), ends, false};
  }
};

/// For `compose`: what the scan starts from.
template <class Accumulator>
struct opening_sum {
  IMPULSE_HOST_DEVICE none operator()(none /*unused*/) const { return {}; }

  IMPULSE_EITHER_SIDE
  template <class Init>
  IMPULSE_HOST_DEVICE run_sum<Accumulator> operator()(const Init& init) const {
    return {static_cast<Accumulator>(init), true, false};
  }
};

struct sum_of_run {
  IMPULSE_EITHER_SIDE
  template <class Accumulator>
  IMPULSE_HOST_DEVICE Accumulator operator()(const run_sum<Accumulator>& run) const {
    return run.sum;
  }
};

struct dropping_flags {
  IMPULSE_EITHER_SIDE
  template <class Output>
  IMPULSE_HOST_DEVICE auto operator()(const Output& output) const {
    return impulse::make_transform_output_iterator(output, sum_of_run{});
  }
};

/// It is inclusive where `init` is `none`.
IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Values, class Output, class Init, class Equal, class Operator>
IMPULSE_HOST_DEVICE auto scan_runs(const char* name, const Policy& policy, const First& first, const Last& last,
                                   const Values& values, const Output& output, const Init& init, const Equal& equal,
                                   const Operator& op) {
  using start = std::conditional_t<std::same_as<Init, none>, value_at<Values>, settled_t<Init>>;
  using accumulator = running_t<Operator, start, value_at<Values>, settled_t<Output>>;
  const auto body = [](auto& context, const auto& keys, const auto& folded, const auto& to, const auto& from,
                       const auto& same, const auto& fold) {
    constexpr bool inclusive = std::same_as<Init, none>;
    using make = std::conditional_t<inclusive, closing_runs<accumulator>, opening_runs<accumulator>>;
    primitive::scan<run_sum<accumulator>, inclusive>(
        context, detail::compose<marking_runs<make>>(keys.first, folded, keys.count, same, from), keys.count,
        detail::compose<dropping_flags>(to), detail::compose<opening_sum<accumulator>>(from), fold);
    return advanced{to, keys.count};
  };
  return detail::call_fold<accumulator>(name, policy, body, range{first, last}, values, output, init, equal,
                                        continue_run<Operator>{op});
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
