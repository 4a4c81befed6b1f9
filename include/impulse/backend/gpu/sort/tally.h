// Sums and minima of unsigned words across a block. The general scan of block.h cannot use the warp's own instructions.
#pragma once

#include <impulse/backend/gpu/sort/ruler.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

IMPULSE_DEVICE u32 warp_least(u32 word) { return vendor::warp_min(word); }

IMPULSE_DEVICE u64 warp_least(u64 word) {
  const u32 high = vendor::warp_min(static_cast<u32>(word >> 32));
  return u64{high} << 32 | vendor::warp_min(word >> 32 == high ? static_cast<u32>(word) : ~u32{0});
}

/// One word from each warp. `post` comes before a barrier and the reads after it, so that several tallies can share one
/// barrier; another must pass before the next `post`.
template <int Threads, class Word = u32>
struct tally {
  Word by_warp[most_warps<Threads>];

  IMPULSE_DEVICE void post(Word of_warp) {
    if (lane_index() == vendor::lanes() - 1) by_warp[warp_index()] = of_warp;
  }

  /// Posts the warp's sum, and returns that of the lanes below this one.
  IMPULSE_DEVICE u32 post_scan(u32 own) {
    u32 sum = own;
    IMPULSE_UNROLL
    for (int by = 1; by < 64; by *= 2) {
      if (by >= vendor::lanes()) continue;
      const u32 below = vendor::shuffle_up(sum, by);
      if (lane_index() >= by) sum += below;
    }
    post(sum);
    return sum - own;
  }

  IMPULSE_DEVICE u32 sum_of_earlier_warps() const { return vendor::warp_sum(read(warp_index(), 0)); }
  IMPULSE_DEVICE u32 sum() const { return vendor::warp_sum(read(Threads / vendor::lanes(), 0)); }
  IMPULSE_DEVICE Word least() const { return warp_least(read(Threads / vendor::lanes(), ~Word{0})); }

  /// The sum over the threads below this one. Holds a barrier.
  IMPULSE_DEVICE u32 scan(u32 own) {
    const u32 in_warp = post_scan(own);
    vendor::sync_block();
    return in_warp + sum_of_earlier_warps();
  }

 private:
  IMPULSE_DEVICE Word read(int warps, Word otherwise) const {
    return lane_index() < warps ? by_warp[lane_index()] : otherwise;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
