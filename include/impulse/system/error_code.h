/// @file
/// Error codes, which are the standard library's.
#pragma once

#include <impulse/detail/config.h>

#include <system_error>

namespace impulse::inline IMPULSE_BUILD {

namespace system {
using std::errc, std::error_category, std::error_code, std::error_condition;
using std::generic_category, std::system_category;
using std::is_error_code_enum, std::is_error_condition_enum;
using std::make_error_code, std::make_error_condition;
}  // namespace system

using system::errc, system::error_category, system::error_code, system::error_condition;
using system::generic_category, system::system_category;
using system::is_error_code_enum, system::is_error_condition_enum;
using system::make_error_code, system::make_error_condition;

}  // namespace impulse::inline IMPULSE_BUILD
