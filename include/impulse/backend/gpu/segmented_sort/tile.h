// A tile of keys in shared memory, which a block sorts segment by segment.
#pragma once

#include <impulse/backend/gpu/merging_tile.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented {

template <class Key, class Value>
struct sorting_tile : merging_tile<Key, Value> {
  using merging_tile<Key, Value>::threads;
  using merging_tile<Key, Value>::items;

  std::uint32_t heads[threads];  // which of a thread's keys start a segment
  int first_head[threads];       // from a thread's keys to the end of its run
  int last_head[threads];        // from the start of its run to the end of a thread's keys

  IMPULSE_DEVICE void mark_head(int place) { vendor::atomic_or(heads + place / items, 1U << place % items); }

  /// A merge sort in which two runs merge only the segment that they share. Ends with a barrier.
  template <class Compare>
  IMPULSE_DEVICE void sort(int size, Compare& compare) {
    const int thread = vendor::thread_index();
    const std::uint32_t own = heads[thread];
    first_head[thread] = own == 0 ? size : thread * items + lowest_bit(own);
    last_head[thread] = own == 0 ? 0 : thread * items + vendor::bit_width(own) - 1;
    this->sort_own_keys(size, own, compare);
    vendor::sync_block();

    for (int run = 1; run * items < size; run *= 2) {
      const int right = (thread & -2 * run) + run;  // the first thread of the right run
      const int since = last_head[right - 1];
      const int until = first_head[right];
      // Neither side writes a word that is read above.
      if (thread < right) {
        first_head[thread] = lesser(first_head[thread], until);
      } else {
        last_head[thread] = larger(last_head[thread], since);
      }
      this->merge(larger(since, (right - run) * items), right * items, lesser(until, (right + run) * items), compare);
    }
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented
