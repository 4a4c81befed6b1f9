// The back end of `seq` and `host`: loops on the calling thread, in host or device code.
//
// Its primitives run once, with no measuring pass and no late arguments, and return plain values. But for the sort,
// they use only `++` and `*` on an iterator. They take callables by value, since calling one may change it.
#pragma once

#include <impulse/detail/config.h>

#include <concepts>

namespace impulse::inline IMPULSE_BUILD::detail {
namespace seq {

struct context {};

}  // namespace seq

/// Whether the work of a call is done by the calling thread, with nothing late in it.
template <class Context>
concept serial = std::derived_from<Context, seq::context>;

}  // namespace impulse::inline IMPULSE_BUILD::detail
