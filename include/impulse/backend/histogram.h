#pragma once

#include <impulse/backend/cpu/histogram.h>
#include <impulse/backend/seq/histogram.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/histogram.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Sets each of `bins` integers to the number of elements for which `bin_of` gives its position. `bin_of`, which may be
/// late, gives a position below `bins` or else -1. It may run more than once on an element.
IMPULSE_EITHER_SIDE
template <class Context, class Input, class Count, class Counts, class BinCount, class Bins>
IMPULSE_HOST_DEVICE void histogram(Context& context, const Input& input, const Count& count, const Counts& counts,
                                   const BinCount& bins, const Bins& bin_of) {
  histogram_on(context, input, count, counts, bins, bin_of);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
