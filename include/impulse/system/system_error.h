/// @file
/// `system_error`, under its second name.
#pragma once

#include <impulse/error.h>
#include <impulse/system/error_code.h>

namespace impulse::inline IMPULSE_BUILD::system {

using impulse::system_error;

}  // namespace impulse::inline IMPULSE_BUILD::system
