// Recognises a function object, whatever the type of its operands.
#pragma once

#include <impulse/detail/config.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class T, template <class> class Template>
inline constexpr bool instance_of = false;

template <class Operand, template <class> class Template>
inline constexpr bool instance_of<Template<Operand>, Template> = true;

}  // namespace impulse::inline IMPULSE_BUILD::detail
