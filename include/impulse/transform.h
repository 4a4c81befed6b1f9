/// @file
/// Writes a function of each element.
#pragma once

#include <impulse/detail/conditional.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Output, class Function, class... Others>
IMPULSE_HOST_DEVICE auto transform_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                         const Output& output, const Function& function, const Others&... others) {
  const auto body = [](auto& context, const auto& input, const auto& to, const auto& f, const auto&... more) {
    primitive::transform<Policy::threads_per_block>(context, input.count, f, to, input.first, more...);
    return advanced{to, input.count};
  };
  return detail::call(name, policy, body, range{first, last}, output, function, others...);
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Stencil, class Output, class Function, class Predicate,
          class... Others>
IMPULSE_HOST_DEVICE auto transform_range_if(const char* name, const Policy& policy, const First& first,
                                            const Last& last, const Stencil& stencil, const Output& output,
                                            const Function& function, const Predicate& predicate,
                                            const Others&... others) {
  const auto body = [](auto& context, const auto& input, const auto& tested, const auto& to, const auto& f,
                       const auto& picks, const auto&... more) {
    detail::transform_where<Policy>(context, input.count, to, f, tested, picks, input.first, more...);
    return advanced{to, input.count};
  };
  return detail::call(name, policy, body, range{first, last}, stencil, output, function, predicate, others...);
}

}  // namespace detail

/// Writes `function(element)` for each element, calling it once each. The output may be the input. Returns the end of
/// the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Function>
IMPULSE_HOST_DEVICE auto transform(Policy policy, First first, Last last, Output output, Function function) {
  return detail::transform_range("transform", policy, first, last, output, function);
}

/// Writes `function(element, other)` for the elements of two ranges, taken in step. The output may be either of them.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others,
          detail::position Output, class Function>
IMPULSE_HOST_DEVICE auto transform(Policy policy, First first, Last last, Others others, Output output,
                                   Function function) {
  return detail::transform_range("transform", policy, first, last, output, function, others);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto transform(First first, Rest... rest) {
  return impulse::transform(detail::policy_for<First, Rest...>(), first, rest...);
}

/// `transform` of `count` elements.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, detail::position Output,
          class Function>
IMPULSE_HOST_DEVICE auto transform_n(Policy policy, First first, Count count, Output output, Function function) {
  return detail::transform_range("transform_n", policy, first, count, output, function);
}

/// The same, of two ranges.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, detail::position Others,
          detail::position Output, class Function>
IMPULSE_HOST_DEVICE auto transform_n(Policy policy, First first, Count count, Others others, Output output,
                                     Function function) {
  return detail::transform_range("transform_n", policy, first, count, output, function, others);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto transform_n(First first, Rest... rest) {
  return impulse::transform_n(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes `function(element)` for each element that satisfies `predicate`, and leaves the rest of the output as it is.
/// The output may be the input. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Function, class Predicate>
IMPULSE_HOST_DEVICE auto transform_if(Policy policy, First first, Last last, Output output, Function function,
                                      Predicate predicate) {
  return detail::transform_range_if("transform_if", policy, first, last, first, output, function, predicate);
}

/// The same, testing each element's counterpart in `stencil`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          detail::position Output, class Function, class Predicate>
IMPULSE_HOST_DEVICE auto transform_if(Policy policy, First first, Last last, Stencil stencil, Output output,
                                      Function function, Predicate predicate) {
  return detail::transform_range_if("transform_if", policy, first, last, stencil, output, function, predicate);
}

/// The same, writing `function(element, other)`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others,
          detail::position Stencil, detail::position Output, class Function, class Predicate>
IMPULSE_HOST_DEVICE auto transform_if(Policy policy, First first, Last last, Others others, Stencil stencil,
                                      Output output, Function function, Predicate predicate) {
  return detail::transform_range_if("transform_if", policy, first, last, stencil, output, function, predicate, others);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto transform_if(First first, Rest... rest) {
  return impulse::transform_if(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
