/// @file
/// Running folds of many stretches of one range, each by itself.
#pragma once

#include <impulse/backend/segmented_scan.h>
#include <impulse/detail/accumulator.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <bool Inclusive, class Policy, class First, class Last, class OffsetsFirst, class OffsetsLast, class Output,
          class Init, class Operator>
IMPULSE_HOST_DEVICE auto scan_segments(const Policy& policy, const First& first, const Last& last,
                                       const OffsetsFirst& offsets_first, const OffsetsLast& offsets_last,
                                       const Output& output, const Init& init, const Operator& op) {
  static_assert(std::integral<value_at<OffsetsFirst>>, "the offsets of a segmented scan must be integers");
  using start = std::conditional_t<std::same_as<Init, none>, value_at<First>, settled_t<Init>>;
  using accumulator = running_t<Operator, start, value_at<First>, settled_t<Output>>;
  const auto body = [](auto& context, const auto& input, const auto& offsets, const auto& to, const auto& from,
                       const auto& fold) {
    primitive::segmented_scan<accumulator, Inclusive>(context, input.first, input.count, offsets.first, offsets.count,
                                                      to, from, fold);
    return advanced{to, input.count};
  };
  return detail::call_fold<accumulator>(Inclusive ? "segmented_inclusive_scan" : "segmented_exclusive_scan", policy,
                                        body, range{first, last}, range{offsets_first, offsets_last}, output, init, op);
}

}  // namespace detail

/// Scans each segment `[first + offsets[i], first + offsets[i + 1])` as `inclusive_scan` does, to the same offsets from
/// `output`, which may be `first`. So there is one more offset than segments. Nothing is written for an element in no
/// segment. An offset outside the range counts as its nearer end, and one below an earlier offset counts as that one.
/// The work is spread evenly, whatever the lengths of the segments. Returns `output + (last - first)`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position OffsetsFirst,
          detail::end_of<OffsetsFirst> OffsetsLast, detail::position Output, class Operator = plus<>>
IMPULSE_HOST_DEVICE auto segmented_inclusive_scan(Policy policy, First first, Last last, OffsetsFirst offsets_first,
                                                  OffsetsLast offsets_last, Output output, Operator op = Operator()) {
  return detail::scan_segments<true>(policy, first, last, offsets_first, offsets_last, output, detail::none{}, op);
}

/// The same, with every segment's folds starting from `init`, which may be deferred.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position OffsetsFirst,
          detail::end_of<OffsetsFirst> OffsetsLast, detail::position Output, class Init, class Operator>
IMPULSE_HOST_DEVICE auto segmented_inclusive_scan(Policy policy, First first, Last last, OffsetsFirst offsets_first,
                                                  OffsetsLast offsets_last, Output output, Init init, Operator op) {
  return detail::scan_segments<true>(policy, first, last, offsets_first, offsets_last, output, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto segmented_inclusive_scan(First first, Rest... rest) {
  return impulse::segmented_inclusive_scan(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes, for each element, the fold of `init`, which may be deferred, and the elements before it in its segment.
/// Otherwise it is like `segmented_inclusive_scan`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position OffsetsFirst,
          detail::end_of<OffsetsFirst> OffsetsLast, detail::position Output, class Init = detail::value_at<First>,
          class Operator = plus<>>
IMPULSE_HOST_DEVICE auto segmented_exclusive_scan(Policy policy, First first, Last last, OffsetsFirst offsets_first,
                                                  OffsetsLast offsets_last, Output output, Init init = Init(),
                                                  Operator op = Operator()) {
  return detail::scan_segments<false>(policy, first, last, offsets_first, offsets_last, output, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto segmented_exclusive_scan(First first, Rest... rest) {
  return impulse::segmented_exclusive_scan(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
