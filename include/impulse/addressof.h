/// @file
/// The address of an object, whatever its `operator&` does.
#pragma once

#include <impulse/detail/portable.h>

#include <memory>

namespace impulse::inline IMPULSE_BUILD {

using detail::portable::addressof;

}  // namespace impulse::inline IMPULSE_BUILD
