// What the calls into rocPRIM share. It takes every size, since no kernel of Impulse's has been measured against it.
#pragma once

#include <impulse/backend/gpu/library_call.h>

#include <cstdint>
#include <limits>

// rocPRIM's headers use these without including them.
#include <chrono>
#include <iostream>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// rocPRIM splits a scan or a selection near 2^32 items, and its releases differ in how they join the parts.
inline constexpr index most_items_in_one_launch = std::numeric_limits<std::int32_t>::max();

/// An operator on just one type. Each release of rocPRIM deduces its accumulator in another way, from the operator's
/// result, the input or the init, so all three are given as that type.
template <class Accumulator, class Operator>
struct operator_on {
  Operator op;

  IMPULSE_HOST_DEVICE Accumulator operator()(Accumulator a, Accumulator b) const {
    return static_cast<Accumulator>(op(a, b));
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
