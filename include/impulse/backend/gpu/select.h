#pragma once

#include <impulse/backend/gpu/chain.h>
#include <impulse/backend/gpu/library.h>
#include <impulse/backend/select_tags.h>

#include IMPULSE_VENDOR_LIBRARY(select)

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Each warp packs the kept items of its part of a tile to the front of that part, in shared memory, and writes them
/// out once the chain has said where. Where the other items are still needed, it only marks the kept ones.
///
/// It can work in place because a tile writes no further than its own end, and only once every earlier tile has posted,
/// which each does after all of its reads.
template <class T>
struct select_kernel {
  using shape = tuning::chained<sizeof(T)>;
  using links = chain<shape, index, 7>;
  static constexpr int threads = shape::threads;
  static constexpr int resident_blocks = shape::resident_blocks;

  struct shared {
    tile<T, threads * shape::most_items, threads> staged;
    int kept_by_warp[most_warps<threads>];
    links tiles;
  };

  template <class Input, class Stencil, class Output, class Rejected, class Predicate>
  IMPULSE_DEVICE static void run(shared& memory, counters board, index count, Input input, Stencil stencil,
                                 Output output, Rejected rejected, Predicate predicate, result_slot<index> result) {
    constexpr bool packs = std::same_as<Rejected, none> && !std::same_as<Stencil, unlike_previous>;
    if (count == 0 && vendor::block_index() == 0 && vendor::thread_index() == 0) result.store(0);
    const tiling<shape> cut(count);
    memory.tiles.draw_tiles(board, cut.tiles, [&](index tile) {
      const index start = cut.start_of(tile);
      const int size = cut.size_of(tile);
      memory.staged.load(input + start, size);
      vendor::wait_for_copies();
      vendor::sync_block();

      const int part = cut.items * vendor::lanes();
      const int first = lesser(warp_index() * part, size);
      room<T>* const own = memory.staged.items + first;
      const int own_size = lesser(part, size - first);
      const auto keep = [&]([[maybe_unused]] T& item, [[maybe_unused]] int i) -> bool {
        if constexpr (std::same_as<Stencil, none>) {
          return static_cast<bool>(predicate(item));
        } else if constexpr (std::same_as<Stencil, unlike_previous>) {
          if (first + i > 0) return !predicate(own[i - 1].value, item);
          if (start == 0) return true;
          T previous = input[start - 1];
          return !predicate(previous, item);
        } else {
          return static_cast<bool>(predicate(stencil[start + first + i]));
        }
      };
      [[maybe_unused]] std::uint64_t marks = 0;
      int kept = 0;
      if constexpr (packs) {
        kept = pack(own, own_size, keep);
      } else {
        marks = mark(own, own_size, keep);
        kept = static_cast<int>(vendor::warp_sum(static_cast<std::uint32_t>(vendor::popcount(marks))));
      }
      if (lane_index() == 0) memory.kept_by_warp[warp_index()] = kept;
      vendor::sync_block();

      int in_tile = 0;
      int total = 0;
      for (int warp = 0; warp < threads / vendor::lanes(); ++warp) {
        if (warp == warp_index()) in_tile = total;
        total += memory.kept_by_warp[warp];
      }
      plus<index> add;
      fold<index> earlier;
      memory.tiles.look_back(board, tile, cut.tiles, total, add, earlier);
      const index before = earlier.any ? earlier.sum.value : 0;

      if (tile == cut.tiles - 1 && vendor::thread_index() == 0) result.store(before + total);
      // Items that stay where they are must not be written: the next tile may be reading the last of them.
      if (std::same_as<Output, to_front> && before == start && total == size) return;
      const auto to = detail::destination(input, output) + (before + in_tile);
      if constexpr (packs) {
        for (int i = lane_index(); i < kept; i += vendor::lanes()) assign(to[i], own[i].value);
      } else {
        deal(own, own_size, marks, to, rejected, start - before + (first - in_tile));
      }
    });
  }

 private:
  /// Run by a warp. Returns a bit for each row of the items, set where this lane's is kept.
  template <class Keep>
  IMPULSE_DEVICE static std::uint64_t mark(room<T>* items, int count, const Keep& keep) {
    std::uint64_t marks = 0;
    for (int i = lane_index(), row = 0; i < count; i += vendor::lanes(), ++row) {
      marks |= std::uint64_t{keep(items[i].value, i)} << row;
    }
    return marks;
  }

  /// Run by a warp. Writes its marked items to one range, and the others to another.
  template <class Output, class Rejected>
  IMPULSE_DEVICE static void deal(room<T>* items, int count, std::uint64_t marks, const Output& output,
                                  [[maybe_unused]] const Rejected& rejected, [[maybe_unused]] index rejected_before) {
    for (int done = 0, kept = 0; done < count; done += vendor::lanes(), marks >>= 1) {
      const vendor::lane_mask keepers = vendor::ballot((marks & 1) != 0);
      const int i = done + lane_index();
      const int rank = kept + rank_among(keepers);
      if ((marks & 1) != 0) {
        assign(output[rank], items[i].value);
      } else if constexpr (!std::same_as<Rejected, none>) {
        if (i < count) assign(rejected[rejected_before + (i - rank)], items[i].value);
      }
      kept += vendor::popcount(keepers);
    }
  }

  /// Run by a warp. Returns how many it kept.
  template <class Keep>
  IMPULSE_DEVICE static int pack(room<T>* items, int count, const Keep& keep) {
    constexpr int rows = tuning::clamp(32 / sizeof(T), 1, 8);
    int kept = 0;
    for (int done = 0; done < count; done += rows * vendor::lanes()) {
      room<T> held[rows];
      bool keeps[rows];
      IMPULSE_UNROLL
      for (int row = 0; row < rows; ++row) {
        const int i = done + row * vendor::lanes() + lane_index();
        if (i < count) held[row].set(items[i].value);
        keeps[row] = i < count && keep(held[row].value, i);
      }
      vendor::sync_warp();  // items move only backwards, so only onto those that have been read by now
      IMPULSE_UNROLL
      for (int row = 0; row < rows; ++row) {
        const vendor::lane_mask keepers = vendor::ballot(keeps[row]);
        if (keeps[row]) items[kept + rank_among(keepers)].set(held[row].value);
        kept += vendor::popcount(keepers);
      }
    }
    return kept;
  }
};

template <class Input, class Stencil, class Count, class Output, class Rejected, class Predicate>
late_count select_on(context& call, const Input& input, const Stencil& stencil, const Count& count,
                     const Output& output, const Rejected& rejected, const Predicate& predicate) {
  const auto result = take_slot<index>(call);
  const late_count kept = count_in(result.on_device, bound(count));
  if constexpr (on_the_host<Input, Stencil, Count, Output> && std::same_as<Rejected, none>) {
    if (library_select(call, detail::unwrap(input), detail::unwrap(stencil), count, detail::unwrap(output), predicate,
                       result))
      return kept;
  }
  using kernel = select_kernel<element_t<Input>>;
  kernel::links::template launch<kernel>(call, count, input, stencil, output, rejected, predicate, result);
  return kept;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
