// Segments of a range, from offsets that may be anything.
#pragma once

#include <impulse/backend/late.h>
#include <impulse/detail/nearest_index.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// How many intervals lie between so many offsets or edges.
IMPULSE_HOST_DEVICE inline index intervals(index limits) { return larger<index>(limits - 1, 0); }

IMPULSE_HOST_DEVICE inline late_count intervals(late_count limits) {
  --limits.constant;
  limits.lower = intervals(limits.lower);
  limits.upper = intervals(limits.upper);
  return limits;
}

/// Segment `i` is `[start(i), start(i + 1))`.
struct segments {
  const index* offsets;  ///< none is negative, or below the one before
  index count;           ///< one fewer than the offsets, so -1 if there are none
  index elements;

  [[nodiscard]] IMPULSE_HOST_DEVICE index start(index segment) const { return lesser(offsets[segment], elements); }
  [[nodiscard]] IMPULSE_HOST_DEVICE index first_element() const { return count > 0 ? start(0) : 0; }
  [[nodiscard]] IMPULSE_HOST_DEVICE index last_element() const { return count > 0 ? start(count) : 0; }

  /// The segment that holds a position from `first_element()` on, and `count` if it is past them all.
  [[nodiscard]] IMPULSE_HOST_DEVICE index holding(index position) const {
    index low = 0;
    for (index high = count; low < high;) {
      const index middle = high - (high - low) / 2;
      if (start(middle) <= position) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
};

struct segmenting {
  IMPULSE_HOST_DEVICE segments operator()(const index* offsets, index offset_count, index elements) const {
    return {offsets, offset_count - 1, elements};
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
