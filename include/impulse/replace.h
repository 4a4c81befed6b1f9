/// @file
/// Gives a new value to the elements that pass a test.
#pragma once

#include <impulse/detail/conditional.h>
#include <impulse/detail/question.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <class Policy, class Context, class Extent, class Stencil, class Predicate, class Replacement>
IMPULSE_HOST_DEVICE void replace_where(Context& context, const Extent& elements, const Stencil& stencil,
                                       const Predicate& predicate, const Replacement& replacement) {
  detail::transform_where<Policy>(context, elements.count, elements.first, identity<>{}, stencil, predicate,
                                  detail::compose<repeating>(replacement));
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Stencil, class Predicate, class Replacement>
IMPULSE_HOST_DEVICE void replace_range_if(const Policy& policy, const First& first, const Last& last,
                                          const Stencil& stencil, const Predicate& predicate,
                                          const Replacement& replacement) {
  const auto body = [](auto& context, const auto& input, const auto& tested, const auto& picks, const auto& with) {
    detail::replace_where<Policy>(context, input, tested, picks, with);
  };
  detail::call("replace_if", policy, body, range{first, last}, stencil, predicate, replacement);
}

template <class Result, class Predicate>
struct replaced_if {
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class Element, class Mark, class Replacement>
  IMPULSE_HOST_DEVICE Result operator()(const Element& element, Mark&& mark, const Replacement& replacement) {
    return predicate(mark) ? static_cast<Result>(replacement) : static_cast<Result>(element);
  }
};

IMPULSE_EITHER_SIDE
template <class Policy, class Context, class Extent, class Stencil, class Output, class Predicate, class Replacement>
IMPULSE_HOST_DEVICE auto copy_replacing(Context& context, const Extent& input, const Stencil& stencil,
                                        const Output& output, const Predicate& predicate,
                                        const Replacement& replacement) {
  using element = element_t<decltype(input.first)>;
  using result = std::conditional_t<std::is_arithmetic_v<element> && std::is_arithmetic_v<element_t<Output>>,
                                    element_t<Output>, element>;
  const replaced_if<result, Predicate> choose{predicate};
  primitive::transform<Policy::threads_per_block>(context, input.count, choose, output, input.first, stencil,
                                                  detail::compose<repeating>(replacement));
  return advanced{output, input.count};
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Stencil, class Output, class Predicate, class Replacement>
IMPULSE_HOST_DEVICE auto copy_range_replacing(const Policy& policy, const First& first, const Last& last,
                                              const Stencil& stencil, const Output& output, const Predicate& predicate,
                                              const Replacement& replacement) {
  const auto body = [](auto& context, const auto& input, const auto& tested, const auto& to, const auto& picks,
                       const auto& with) {
    return detail::copy_replacing<Policy>(context, input, tested, to, picks, with);
  };
  return detail::call("replace_copy_if", policy, body, range{first, last}, stencil, output, predicate, replacement);
}

}  // namespace detail

/// Assigns `replacement` to each element that equals `value`. Either may be deferred.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T, class Replacement>
IMPULSE_HOST_DEVICE void replace(Policy policy, First first, Last last, T value, Replacement replacement) {
  const auto body = [](auto& context, const auto& input, const auto& old, const auto& with) {
    const auto matches = detail::compose<detail::transforming>(
        input.first, detail::compose<detail::making<detail::equals>>(old, equal_to<>{}));
    detail::replace_where<Policy>(context, input, matches, detail::is_true{}, with);
  };
  detail::call("replace", policy, body, detail::range{first, last}, value, replacement);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto replace(First first, Rest... rest) {
  return impulse::replace(detail::policy_for<First>(), first, rest...);
}

/// Assigns `replacement`, which may be deferred, to each element that satisfies `predicate`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate,
          class Replacement>
IMPULSE_HOST_DEVICE void replace_if(Policy policy, First first, Last last, Predicate predicate,
                                    Replacement replacement) {
  detail::replace_range_if(policy, first, last, first, predicate, replacement);
}

/// The same, testing each element's counterpart in `stencil`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          class Predicate, class Replacement>
IMPULSE_HOST_DEVICE void replace_if(Policy policy, First first, Last last, Stencil stencil, Predicate predicate,
                                    Replacement replacement) {
  detail::replace_range_if(policy, first, last, stencil, predicate, replacement);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto replace_if(First first, Rest... rest) {
  return impulse::replace_if(detail::policy_for<First>(), first, rest...);
}

/// Copies a range, with `replacement` for each element that equals `value`. Either may be deferred. Returns the end of
/// the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output, class T,
          class Replacement>
IMPULSE_HOST_DEVICE auto replace_copy(Policy policy, First first, Last last, Output output, T value,
                                      Replacement replacement) {
  const auto body = [](auto& context, const auto& input, const auto& to, const auto& old, const auto& with) {
    const auto matches = detail::compose<detail::transforming>(
        input.first, detail::compose<detail::making<detail::equals>>(old, equal_to<>{}));
    return detail::copy_replacing<Policy>(context, input, matches, to, detail::is_true{}, with);
  };
  return detail::call("replace_copy", policy, body, detail::range{first, last}, output, value, replacement);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Output, class... Rest>
IMPULSE_HOST_DEVICE auto replace_copy(First first, Last last, Output output, Rest... rest) {
  return impulse::replace_copy(detail::policy_for<First, Output>(), first, last, output, rest...);
}

/// Copies a range, with `replacement`, which may be deferred, for each element that satisfies `predicate`. Returns the
/// end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Predicate, class Replacement>
IMPULSE_HOST_DEVICE auto replace_copy_if(Policy policy, First first, Last last, Output output, Predicate predicate,
                                         Replacement replacement) {
  return detail::copy_range_replacing(policy, first, last, first, output, predicate, replacement);
}

/// The same, testing each element's counterpart in `stencil`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          detail::position Output, class Predicate, class Replacement>
IMPULSE_HOST_DEVICE auto replace_copy_if(Policy policy, First first, Last last, Stencil stencil, Output output,
                                         Predicate predicate, Replacement replacement) {
  return detail::copy_range_replacing(policy, first, last, stencil, output, predicate, replacement);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Second, class... Rest>
IMPULSE_HOST_DEVICE auto replace_copy_if(First first, Last last, Second second, Rest... rest) {
  return impulse::replace_copy_if(detail::policy_for<First, Second>(), first, last, second, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
