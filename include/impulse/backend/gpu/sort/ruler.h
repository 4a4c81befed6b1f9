// Spreads a range of keys evenly over bins, in order, with a few integer instructions.
#pragma once

#include <impulse/backend/gpu/warp.h>
#include <impulse/backend/number_order.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// The ranks of keys (number_order.h), in whole registers.
template <class Order>
using rank_t = std::conditional_t<sizeof(typename Order::key) == 8, u64, u32>;

/// Measures ranks from the least of a range.
///
/// The ranks of floats grow with the logarithm of their magnitude, so on a range that reaches zero nearly all of them
/// belong to tiny numbers that nobody has. The ruler closes that gap.
template <class Order>
struct ruler {
  using rank = rank_t<Order>;
  static constexpr bool has_gap = std::floating_point<typename Order::key>;
  static constexpr int rank_bits = sizeof(rank) * 8;
  static constexpr rank zero = (rank{1} << (rank_bits - 1)) - (Order::descending ? 1 : 0);

  rank low;
  rank high;
  rank gap;     ///< ranks this near to zero's count as zero's
  rank origin;  ///< `closed(low)`
  int width;    ///< the bits of the greatest offset
  u32 scale;

  /// How many ranks lie strictly between this one and zero's. For zero itself it wraps round to the most.
  IMPULSE_DEVICE static rank gap_to(rank at) { return (at > zero ? at - zero : zero - at) - 1; }

  /// `bins` is at most 2^15.
  IMPULSE_DEVICE static ruler over(rank low, rank high, rank gap, int bins) {
    ruler made{low, high, lesser<rank>(gap, ~rank{0} >> 1), 0, 0, 0};
    made.origin = made.closed(low);
    made.width = larger(1, vendor::bit_width(made.offset(high)));
    made.scale = (static_cast<u32>(bins) << 16) / ((made.fraction(high) >> 16) + 1);
    return made;
  }

  IMPULSE_DEVICE rank offset(rank at) const { return closed(at) - origin; }

  /// The bin of a rank within the range, and in the low word its place in that bin. Offsets of up to 32 bits stay
  /// apart in the bin and the top `32 - log2(bins)` bits of the place.
  IMPULSE_DEVICE u64 measure(rank at) const { return u64{fraction(at)} * scale; }

  /// The bin of any rank.
  IMPULSE_DEVICE u32 bin(rank at) const { return static_cast<u32>(measure(larger(low, lesser(at, high))) >> 32); }

 private:
  IMPULSE_DEVICE rank closed(rank at) const {
    if constexpr (has_gap) {
      return at - larger<rank>(zero - gap, lesser<rank>(at, zero + gap));
    } else {
      return at;
    }
  }

  IMPULSE_DEVICE u32 fraction(rank at) const {
    return static_cast<u32>(offset(at) << (rank_bits - width) >> (rank_bits - 32));
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
