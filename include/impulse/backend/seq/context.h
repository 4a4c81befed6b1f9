// The back end of `seq` and `host`: loops on the calling thread, in host or device code.
//
// Its primitives run once, with no measuring pass and no late arguments, and return plain values. But for the sort,
// they use only `++` and `*` on an iterator. They take callables by value, since calling one may change it.
#pragma once

#include <impulse/detail/config.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

struct context {};

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
