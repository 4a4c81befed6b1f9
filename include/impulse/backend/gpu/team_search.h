// A search through device memory whose time is the latency of its reads, so that several lanes make them at once.
#pragma once

#include <impulse/backend/gpu/tuning.h>
#include <impulse/backend/gpu/warp.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Stands in for a `bisection`. Each team of `lanes` neighbours has one search, and every lane of a warp takes part.
struct team_search {
  static constexpr int most_lanes = 32;

  int lanes;

  /// The team that finds where each tile of a merge starts. With many tiles, the extra reads would cost more.
  IMPULSE_HOST_DEVICE static team_search for_tiles(index tiles) {
    return {tiles <= tuning::few_merged_tiles ? most_lanes : tiles <= 16 * tuning::few_merged_tiles ? 4 : 1};
  }

  template <class Test>
  IMPULSE_DEVICE index operator()(index low, index high, const Test& is_past) const {
    const int member = lane_index() & (lanes - 1);
    while (vendor::ballot(low < high) != 0) {
      const index step = ((high - low) >> (vendor::bit_width(static_cast<std::uint32_t>(larger(lanes, 2))) - 1)) + 1;
      const index probe = low + (member + 1) * step - 1;
      const auto votes = static_cast<std::uint64_t>(vendor::ballot(probe >= high || is_past(probe)));
      const std::uint64_t past = votes >> (lane_index() - member) | std::uint64_t{1} << lanes;
      const int passed = lowest_bit(past);
      if (passed < lanes) high = lesser(high, low + (passed + 1) * step - 1);
      low += passed * step;
    }
    return low;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
