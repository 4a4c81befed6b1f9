/// @file
/// The standard's sequences of constants.
#pragma once

#include <impulse/detail/config.h>

#include <utility>

namespace impulse::inline IMPULSE_BUILD {

using std::index_sequence, std::make_index_sequence;
using std::integer_sequence, std::make_integer_sequence;

}  // namespace impulse::inline IMPULSE_BUILD
