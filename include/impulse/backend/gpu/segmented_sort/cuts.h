// Where the range is cut into tiles, and what the kernels of a segmented sort share.
#pragma once

#include <impulse/backend/gpu/merging_tile.h>
#include <impulse/backend/segments.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented {

/// The start of a tile. One that falls inside a segment cuts it into pieces, all but the first and last `stride` long.
struct cut {
  index position;
  index segment;  ///< the one that holds `position`
  index begin;    ///< of that segment
  index end;
  index piece;  ///< the one that starts here, which is zero unless this cuts the segment
  int passes;   ///< that merge its pieces into one, or zero likewise

  /// The passes alternate between the user's range and its twin, so that the last one ends in the user's.
  [[nodiscard]] IMPULSE_DEVICE bool is_in_twin(int before_pass) const { return (passes - before_pass) % 2 != 0; }

  [[nodiscard]] IMPULSE_DEVICE index start_of(index any_piece, index stride) const {
    return any_piece == 0 ? begin : lesser(position + (any_piece - piece) * stride, end);
  }
};

/// Counts the work of one step that the blocks of a kernel share.
struct step_counters {
  std::uint64_t drawn;
  std::uint64_t done;
};

/// It is zero before the tiles are sorted.
struct progress {
  struct pass {
    step_counters planning;
    step_counters merging;
    std::uint64_t jobs;
    std::uint64_t disagrees;
    std::uint64_t imbalance;  ///< zero if the two pieces beside each edge found the same split for it
  };

  std::uint64_t deepest;  ///< the most passes that any segment needs
  pass passes[64];
};

/// A sort's scratch, but for the twins.
struct books {
  progress* state;
  cut* cuts;        ///< one more than the tiles
  merge_job* jobs;  ///< two for each tile
  index stride;
  index slack;  ///< a cut moves back by up to this much, to the start of a segment

  [[nodiscard]] IMPULSE_DEVICE index tiles(const segments& all) const {
    return divide_up(all.last_element() - all.first_element(), stride);
  }
};

struct cut_kernel {
  static constexpr int threads = 64;
  static constexpr int resident_blocks = 16;
  struct shared {};

  IMPULSE_DEVICE static void run(shared& /*unused*/, segments all, books book) {
    if (vendor::block_index() == 0) {
      book.state->passes[vendor::thread_index()] = {};
      if (vendor::thread_index() == 0) book.state->deepest = 0;
    }
    const index tiles = book.tiles(all);
    for (index tile = index{vendor::block_index()} * threads + vendor::thread_index(); tile <= tiles;
         tile += index{vendor::block_count()} * threads) {
      book.cuts[tile] = tile < tiles ? cut_near(all.first_element() + tile * book.stride, all, book)
                                     : cut{all.last_element(), all.count, 0, 0, 0, 0};
    }
  }

 private:
  IMPULSE_DEVICE static cut cut_near(index position, const segments& all, const books& book) {
    const index segment = all.holding(position);
    const index begin = all.start(segment);
    const index end = all.start(segment + 1);
    if (position - begin <= book.slack) return {begin, segment, begin, end, 0, 0};
    const index piece = divide_up(position - begin - book.slack, book.stride);
    const index last_piece = piece + (end - 1 - position) / book.stride;
    return {position, segment, begin, end, piece, vendor::bit_width(static_cast<std::uint64_t>(last_piece))};
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented
