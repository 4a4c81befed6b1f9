// Spreads a range of keys evenly over bins, in order, with a few instructions.
#pragma once

#include <impulse/backend/gpu/warp.h>
#include <impulse/backend/number_order.h>

#include <cmath>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// The ranks of keys (number_order.h), in whole registers.
template <class Order>
using rank_t = std::conditional_t<sizeof(typename Order::key) == 8, u64, u32>;

/// Measures integers by their distance from the least.
template <class Order>
struct ruler {
  using key = typename Order::key;
  using rank = rank_t<Order>;
  static constexpr int rank_bits = sizeof(rank) * 8;

  rank low;
  rank high;
  int shift;
  u32 scale;

  /// `bins` is at most 2^15.
  IMPULSE_DEVICE static ruler over(rank low, rank high, int bins) {
    ruler made{low, high, rank_bits - larger(1, vendor::bit_width(high - low)), 0};
    made.scale = (static_cast<u32>(bins) << 16) / ((made.fraction(high) >> 16) + 1);
    return made;
  }

  /// Whether `measure` may be used.
  IMPULSE_DEVICE bool is_sound() const { return true; }

  /// Whether keys that differ always differ in their bin or in the top `32 - log2(bins)` bits of their place.
  IMPULSE_DEVICE bool is_exact() const { return rank_bits - shift <= 32; }

  /// The bin of a key within the range, and in the low word its place in that bin.
  IMPULSE_DEVICE u64 measure(key at) const { return u64{fraction(Order::rank(at))} * scale; }

  /// The bin of any key.
  IMPULSE_DEVICE u32 bin(key at) const {
    return static_cast<u32>(u64{fraction(larger(low, lesser<rank>(Order::rank(at), high)))} * scale >> 32);
  }

 private:
  IMPULSE_DEVICE u32 fraction(rank at) const { return static_cast<u32>((at - low) << shift >> (rank_bits - 32)); }
};

/// Measures floats by value. Their ranks grow with the logarithm, so on a range that reaches zero nearly all ranks
/// belong to tiny numbers that nobody has.
template <class Order>
  requires std::floating_point<typename Order::key>
struct ruler<Order> {
  using key = typename Order::key;
  using rank = rank_t<Order>;

  key greatest;
  key scale;
  u32 bins;

  IMPULSE_DEVICE static ruler over(rank low, rank high, int bins) {
    const key greatest = Order::key_of(Order::descending ? low : high);
    const key least = Order::key_of(Order::descending ? high : low);
    // A little short, so that rounding cannot take the least past the end.
    return {greatest, whole * key{0.9999F} / (greatest - least), static_cast<u32>(bins)};
  }

  /// Not on a range that is empty, too wide or too narrow to divide by, or that ends in an infinity or a NaN.
  IMPULSE_DEVICE bool is_sound() const { return scale > 0 && Order::is_finite(scale); }
  IMPULSE_DEVICE bool is_exact() const { return false; }

  IMPULSE_DEVICE u64 measure(key at) const { return in_order(static_cast<u32>((greatest - at) * scale)); }

  /// Measuring down from the greatest puts a NaN with the greatest, where it belongs. On any range the bins are in
  /// order.
  IMPULSE_DEVICE u32 bin(key at) const {
    const float below = fminf(fmaxf(static_cast<float>((greatest - at) * scale), 0), static_cast<float>(whole));
    return static_cast<u32>(in_order(static_cast<u32>(below)) >> 32);
  }

 private:
  static constexpr key whole = 0x1p32F - 0x1p8F;

  IMPULSE_DEVICE u64 in_order(u32 below_greatest) const {
    return u64{Order::descending ? below_greatest : ~below_greatest} * bins;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
