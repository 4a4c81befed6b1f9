/// @file
/// Writes evenly spaced numbers.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/detail/adaptors.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Element>
struct nth_term {
  IMPULSE_EITHER_SIDE
  template <class Init, class Step>
  IMPULSE_HOST_DEVICE auto operator()(index n, const Init& init, const Step& step) const {
    if constexpr (std::integral<Init> && std::integral<Step> && std::integral<Element> && sizeof(Element) == 4) {
      // Only the low bits are written, and a narrow multiplication vectorises.
      return static_cast<std::uint32_t>(init) + static_cast<std::uint32_t>(step) * static_cast<std::uint32_t>(n);
    } else if constexpr (std::is_arithmetic_v<Init> && std::is_arithmetic_v<Step>) {
      // The index is 64 bits wide, and so is an integer term, whatever the width of the init and the step.
      using term = decltype(init + step * n);
      return static_cast<term>(init) + static_cast<term>(step) * static_cast<term>(n);
    } else {
      return init + step * n;
    }
  }
};

}  // namespace detail

/// Writes `init + step * i` to the `i`-th element. `init` and `step` may be deferred.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Init = int,
          class Step = int>
IMPULSE_HOST_DEVICE void sequence(Policy policy, First first, Last last, Init init = 0, Step step = 1) {
  const auto body = [](auto& context, const auto& output, const auto& from, const auto& by) {
    detail::primitive::transform<Policy::threads_per_block>(
        context, output.count, detail::nth_term<detail::value_at<First>>{}, output.first,
        counting_iterator<detail::index>(0), detail::compose<detail::repeating>(from),
        detail::compose<detail::repeating>(by));
  };
  detail::call("sequence", policy, body, detail::range{first, last}, init, step);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto sequence(First first, Rest... rest) {
  return impulse::sequence(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
