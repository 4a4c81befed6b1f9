/// @file
/// Copies a range, or the part of it that passes a test.
#pragma once

#include <impulse/detail/selection.h>
#include <impulse/runtime/transfer.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// `Vouched` says that the user named the policy.
IMPULSE_EITHER_SIDE
template <bool Vouched, class Policy, class First, class Last, class Output>
IMPULSE_HOST_DEVICE auto copy_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                    const Output& output) {
  constexpr bool assignable = requires(settled_t<Output> to, value_at<First> element) { *to = element; };
  static_assert(assignable, "impulse::copy: the input's elements cannot be assigned to the output's");
  if constexpr (!assignable) {
    return output;
  } else if constexpr (!queued_policy<Policy>) {
    return detail::copy_in_reach(name, policy, first, last, output);
  } else {
#if defined(IMPULSE_DEVICE_PASS)
    using result = decltype(detail::transfer<Vouched>(name, policy, first, last, output));  // see `call`
    if constexpr (deferring_policy<Policy>) {
      vendor::trap();
      return detail::transfer<Vouched>(name, policy, first, last, output);
    } else {
      return static_cast<result>(detail::copy_in_reach(name, seq_t{}, first, last, output));
    }
#else
    return detail::transfer<Vouched>(name, policy, first, last, output);
#endif
  }
}

/// A copy that names no policy may go between the host and the device.
IMPULSE_EITHER_SIDE
template <class First, class Last, class Output>
IMPULSE_HOST_DEVICE auto copy_anywhere(const char* name, const First& first, const Last& last, const Output& output) {
  using policy = std::conditional_t<space_of<First, Output> == space::host, host_t, device_t>;
  return detail::copy_range<false>(name, policy{}, first, last, output);
}

}  // namespace detail

/// Copies a range to another that does not overlap it, in any direction between the host and the device. Returns the
/// end of the output. A copy between the device and ordinary host memory waits under every policy, so that it has
/// finished with that memory when it returns; one from or to a `pinned_vector` does not.
/// The policy's work must be able to use any random-access iterator that is not contiguous: for the iterators of a
/// `std::deque`, or `rbegin()` of a host's container, name no policy.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output>
IMPULSE_HOST_DEVICE auto copy(Policy policy, First first, Last last, Output output) {
  return detail::copy_range<true>("copy", policy, first, last, output);
}

/// The same, on the device unless both ranges are on the host.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Output>
IMPULSE_HOST_DEVICE auto copy(First first, Last last, Output output) {
  return detail::copy_anywhere("copy", first, last, output);
}

/// `copy` of `count` elements.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, detail::position Output>
IMPULSE_HOST_DEVICE auto copy_n(Policy policy, First first, Count count, Output output) {
  return detail::copy_range<true>("copy_n", policy, first, count, output);
}

/// The same, on the device unless both ranges are on the host.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::amount Count, detail::position Output>
IMPULSE_HOST_DEVICE auto copy_n(First first, Count count, Output output) {
  return detail::copy_anywhere("copy_n", first, count, output);
}

/// Copies, in order, the elements that satisfy `predicate`, which is called once on each. Returns the end of the
/// output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Predicate>
IMPULSE_HOST_DEVICE auto copy_if(Policy policy, First first, Last last, Output output, Predicate predicate) {
  return detail::select_range("copy_if", policy, first, last, detail::none{}, output, predicate);
}

/// Copies, in order, the elements whose counterparts in `stencil` satisfy `predicate`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          detail::position Output, class Predicate>
IMPULSE_HOST_DEVICE auto copy_if(Policy policy, First first, Last last, Stencil stencil, Output output,
                                 Predicate predicate) {
  return detail::select_range("copy_if", policy, first, last, stencil, output, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto copy_if(First first, Rest... rest) {
  return impulse::copy_if(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
