// Merges the pieces of the segments that were cut. Only the device knows how many passes that takes, and mostly it is
// far fewer than the bound allows, so they all run in one launch.
#pragma once

#include <impulse/backend/gpu/segmented_sort/cuts.h>
#include <impulse/backend/seq/rows.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented {

template <class Key, class Value>
struct merge_kernel {
  using tile = merging_tile<Key, Value>;
  static constexpr int threads = tile::threads;
  static constexpr int resident_blocks = tile::shape::resident_blocks;

  struct shared {
    tile held;
    merge_job job;  // here, where it takes no registers from the keys
    std::uint64_t ticket;
  };

  template <class Keys, class Values, class Compare>
  IMPULSE_DEVICE static void run(shared& memory, segments all, books book, Keys user_keys, Key* twin_keys,
                                 Values user_values, Value* twin_values, Compare compare) {
    const mirrored<Keys, Key> keys{user_keys, twin_keys};
    const mirrored<Values, Value> values{user_values, twin_values};
    const index tiles = book.tiles(all);
    if (vendor::block_index() >= 2 * tiles) return;
    const auto passes = static_cast<int>(book.state->deepest);
    for (int pass = 0; pass < passes; ++pass) {
      progress::pass& state = book.state->passes[pass];
      share(memory, state.planning, divide_up<index>(4 * tiles, threads),
            [&](index part) { plan(part * threads + vendor::thread_index(), tiles, pass, book, keys, compare); });
      share(memory, state.merging, static_cast<index>(vendor::load_relaxed(&state.jobs)), [&](index i) {
        if (vendor::thread_index() == 0) {
          // Under a comparator that is no order, the splits may cross. The pass then moves each piece as it is.
          const merge_job job = book.jobs[i];
          const merge_job as_it_is{job.start, job.start, job.start, job.size, job.size, job.from_twin};
          const std::uint64_t faults = vendor::load_relaxed(&state.disagrees) | vendor::load_relaxed(&state.imbalance);
          memory.job = faults != 0 ? as_it_is : job;
        }
        vendor::sync_block();
        memory.held.carry_out(memory.job, keys, values, compare);
      });
    }
  }

 private:
  /// Has some block call `work` on each of `count` numbers, and returns when this block can see all that they wrote.
  /// They are drawn by ticket, so it waits only for blocks that are running.
  template <class Work>
  IMPULSE_DEVICE static void share(shared& memory, step_counters& step, index count, Work work) {
    const bool leads = vendor::thread_index() == 0;
    const auto all = static_cast<std::uint64_t>(count);
    std::uint32_t finished = 0;
    for (;; ++finished) {
      if (leads) memory.ticket = vendor::atomic_add(&step.drawn, 1);
      vendor::sync_block();
      const std::uint64_t ticket = memory.ticket;
      vendor::sync_block();
      if (ticket >= all) break;
      work(static_cast<index>(ticket));
    }
    // The barriers on either side extend this thread's fences to the writes and the reads of its whole block.
    if (leads) {
      vendor::fence();
      if (finished > 0) vendor::atomic_add(&step.done, finished);
      while (vendor::load_relaxed(&step.done) < all) vendor::pause();
      vendor::fence();
    }
    vendor::sync_block();
  }

  /// Lists the jobs of a pass. Each cut has four threads: for both ends of the piece after it, and of the piece before
  /// it if that is the segment's first.
  template <class Keys, class Compare>
  IMPULSE_DEVICE static void plan(index thread, index tiles, int pass, const books& book, const Keys& keys,
                                  Compare& compare) {
    const cut own = book.cuts[lesser(thread / 4, tiles)];
    const bool looks_back = thread % 4 >= 2;
    const bool has_job = pass < own.passes && (!looks_back || own.piece == 1);
    const index piece = looks_back ? 0 : own.piece;
    const index first_piece = piece >> (pass + 1) << (pass + 1);
    const index begin = own.start_of(first_piece, book.stride);
    const index middle = own.start_of(first_piece + (index{1} << pass), book.stride);
    const index end = own.start_of(first_piece + (index{2} << pass), book.stride);
    const index edge = own.start_of(piece + thread % 2, book.stride);

    room<index> split;
    split.set(0);
    if (has_job) {
      keys.visit(own.is_in_twin(pass), [&](const auto& from) {
        const seq::rows<std::decay_t<decltype(from)>, none> runs{{from + begin}, {}};
        split.set(seq::merge_split(runs, middle - begin, end - begin, edge - begin, compare));
      });
    }
    room<index> next;
    gpu::exchange(next, split, [](std::uint32_t word) { return vendor::shuffle_down(word, 1); });
    if (!has_job || thread % 2 != 0) return;

    progress::pass& state = book.state->passes[pass];
    const index size = own.start_of(piece + 1, book.stride) - edge;
    const index from_left = next.value - split.value;
    if (from_left < 0 || from_left > size) vendor::atomic_or(&state.disagrees, 1);
    const std::uint64_t opened = edge > begin ? fingerprint(edge, split.value) : 0;
    const std::uint64_t closed = edge + size < end ? fingerprint(edge + size, next.value) : 0;
    vendor::atomic_add(&state.imbalance, opened - closed);
    book.jobs[vendor::atomic_add(&state.jobs, 1)] = {edge,
                                                     begin + split.value,
                                                     middle + (edge - begin - split.value),
                                                     static_cast<int>(from_left),
                                                     static_cast<int>(size),
                                                     own.is_in_twin(pass)};
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented
