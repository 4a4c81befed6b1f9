/// @file
/// The standard's logic on traits.
#pragma once

#include <impulse/detail/config.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD {

using std::conjunction, std::conjunction_v;
using std::disjunction, std::disjunction_v;
using std::false_type, std::true_type;
using std::integral_constant;
using std::negation, std::negation_v;

}  // namespace impulse::inline IMPULSE_BUILD
