/// @file
/// Parts the elements that pass a test from those that fail it. Every partition is stable.
#pragma once

#include <impulse/backend/select.h>
#include <impulse/backend/seq/in_place_partition.h>
#include <impulse/detail/conditional.h>
#include <impulse/detail/parking.h>
#include <impulse/detail/positions.h>
#include <impulse/is_partitioned.h>
#include <impulse/remove.h>  // as Thrust's does
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Tested, class Predicate>
struct test_at {
  Tested tested;
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE bool operator()(index i) { return static_cast<bool>(predicate(tested[i])); }
};

template <class Predicate>
struct verdict_of {
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class Element>
  IMPULSE_HOST_DEVICE bool operator()(Element&& element) {
    return detail::satisfy(predicate, element);
  }
};

/// The rejected elements wait in scratch while the kept ones move up.
IMPULSE_EITHER_SIDE
template <class Context, class Input, class Stencil, class Count, class Predicate>
IMPULSE_HOST_DEVICE auto partition_in_place(Context& context, const Input& input, const Stencil& stencil,
                                            const Count& count, const Predicate& predicate) {
  if constexpr (has_scratch<Context> && !std::is_trivially_destructible_v<element_t<Input>> &&
                !std::same_as<Predicate, is_true>) {
    // Nothing would end the parked elements if the predicate threw, so it has its say before any is parked.
    decltype(auto) staging = detail::with_scratch(context);
    bool* const verdicts = staging.template scratch<bool>(bound(count));
    if constexpr (std::same_as<Stencil, none>) {
      primitive::transform<0>(context, count, verdict_of<Predicate>{predicate}, verdicts, input);
    } else {
      primitive::transform<0>(context, count, verdict_of<Predicate>{predicate}, verdicts, stencil);
    }
    return detail::partition_in_place(context, input, verdicts, count, is_true{});
  } else if constexpr (has_scratch<Context>) {
    decltype(auto) staging = detail::with_scratch(context);
    auto* const rejected = detail::parking_for<element_t<Input>>(staging, bound(count));
    const auto kept = primitive::select(context, input, stencil, count, to_front{}, predicate, rejected);
    detail::unpark(context, rejected, detail::count_from(context, bound(count), minus<>{}, count, kept),
                   detail::compose<advancing>(input, kept));
    return kept;
  } else if constexpr (std::same_as<Stencil, none>) {
    return detail::partition_in_place(context, input, input, count, predicate);
  } else {
    test_at<unwrapped_t<Stencil>, Predicate> keep{detail::unwrap(stencil), predicate};
    return seq::in_place_partition(seq::rows<unwrapped_t<Input>, none>{{detail::unwrap(input)}, {}}, count, keep);
  }
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Stencil, class Predicate>
IMPULSE_HOST_DEVICE auto partition_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                         const Stencil& stencil, const Predicate& predicate) {
  const auto body = [](auto& context, const auto& input, const auto& tested, const auto& keep) {
    return advanced{input.first, detail::partition_in_place(context, input.first, tested, input.count, keep)};
  };
  return detail::call(name, policy, body, range{first, last}, stencil, predicate);
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Predicate>
IMPULSE_HOST_DEVICE auto partition_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                         const Predicate& predicate) {
  return detail::partition_range(name, policy, first, last, none{}, predicate);
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Stencil, class Kept, class Rejected, class Predicate>
IMPULSE_HOST_DEVICE auto part_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                    const Stencil& stencil, const Kept& kept, const Rejected& rejected,
                                    const Predicate& predicate) {
  const auto body = [](auto& context, const auto& input, const auto& tested, const auto& kept_to,
                       const auto& rejected_to, const auto& keep) {
    const auto passed = primitive::select(context, input.first, tested, input.count, kept_to, keep, rejected_to);
    const auto failed = detail::count_from(context, bound(input.count), minus<>{}, input.count, passed);
    return both{advanced{kept_to, passed}, advanced{rejected_to, failed}};
  };
  return detail::call(name, policy, body, range{first, last}, stencil, kept, rejected, predicate);
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Kept, class Rejected, class Predicate>
IMPULSE_HOST_DEVICE auto part_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                    const Kept& kept, const Rejected& rejected, const Predicate& predicate) {
  return detail::part_range(name, policy, first, last, none{}, kept, rejected, predicate);
}

}  // namespace detail

/// Moves the elements that satisfy `predicate`, which is called once on each, in front of those that do not. Both kinds
/// keep their order. Returns the start of the second.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto partition(Policy policy, First first, Last last, Predicate predicate) {
  return detail::partition_range("partition", policy, first, last, predicate);
}

/// The same, testing each element's counterpart in `stencil`, which does not overlap the range.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          class Predicate>
IMPULSE_HOST_DEVICE auto partition(Policy policy, First first, Last last, Stencil stencil, Predicate predicate) {
  return detail::partition_range("partition", policy, first, last, stencil, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto partition(First first, Rest... rest) {
  return impulse::partition(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Copies, in order, the elements that satisfy `predicate` to `kept` and the others to `rejected`. Returns the ends of
/// both.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Kept,
          detail::position Rejected, class Predicate>
IMPULSE_HOST_DEVICE auto partition_copy(Policy policy, First first, Last last, Kept kept, Rejected rejected,
                                        Predicate predicate) {
  return detail::part_range("partition_copy", policy, first, last, kept, rejected, predicate);
}

/// The same, testing each element's counterpart in `stencil`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          detail::position Kept, detail::position Rejected, class Predicate>
IMPULSE_HOST_DEVICE auto partition_copy(Policy policy, First first, Last last, Stencil stencil, Kept kept,
                                        Rejected rejected, Predicate predicate) {
  return detail::part_range("partition_copy", policy, first, last, stencil, kept, rejected, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto partition_copy(First first, Rest... rest) {
  return impulse::partition_copy(detail::policy_for<First, Rest...>(), first, rest...);
}

/// The same as `partition`, with or without a stencil.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class... Rest>
IMPULSE_HOST_DEVICE auto stable_partition(Policy policy, First first, Last last, Rest... rest) {
  return detail::partition_range("stable_partition", policy, first, last, rest...);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto stable_partition(First first, Rest... rest) {
  return impulse::stable_partition(detail::policy_for<First, Rest...>(), first, rest...);
}

/// The same as `partition_copy`, with or without a stencil.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class... Rest>
IMPULSE_HOST_DEVICE auto stable_partition_copy(Policy policy, First first, Last last, Rest... rest) {
  return detail::part_range("stable_partition_copy", policy, first, last, rest...);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto stable_partition_copy(First first, Rest... rest) {
  return impulse::stable_partition_copy(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
