// A tile of keys in shared memory, which a block sorts segment by segment or merges, and the values that follow them.
#pragma once

#include <impulse/backend/gpu/block.h>
#include <impulse/backend/number_order.h>
#include <impulse/backend/seq/rows.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented {

/// Each thread owns `items` neighbouring keys. The values stay in device memory until their places are known.
template <class Key, class Value>
struct sorting_tile {
  static constexpr bool has_values = !std::same_as<Value, none>;
  using shape = tuning::merge_sort<sizeof(Key), has_values ? sizeof(Value) : 0>;
  static constexpr int threads = shape::threads;
  static constexpr int items = lesser(shape::items, 31);  // a thread has a bit for each in one word
  static constexpr int capacity = threads * items;

  room<Key> keys[capacity + 1];                      // a merge reads one past a run, and ignores it
  std::uint16_t origins[has_values ? capacity : 1];  // the place that each key was loaded to
  std::uint32_t heads[threads];                      // which of a thread's keys start a segment
  int first_head[threads];                           // from a thread's keys to the end of its run
  int last_head[threads];                            // from the start of its run to the end of a thread's keys
  int splits[threads + 1];

  /// Calls `work(row, place)` for this thread's share of the places, with neighbouring threads on neighbouring ones.
  template <class Work>
  IMPULSE_DEVICE static void each_place(int size, Work work) {
    // Or the compiler keeps every place and its test from one step to the next, and spills the keys for them.
    const int thread = vendor::opaque(vendor::thread_index());
    IMPULSE_UNROLL
    for (int row = 0; row < items; ++row) {
      if (row * threads < size - thread) work(row, thread + row * threads);
    }
  }

  /// Takes `read(place)` for each place. A barrier must pass before the keys are used.
  template <class Read>
  IMPULSE_DEVICE void load(int size, Read read) {
    room<Key> held[items];
    each_place(size, [&](int row, int place) { held[row].set(read(place)); });
    each_place(size, [&](int row, int place) {
      keys[place].set(held[row].value);
      if constexpr (has_values) origins[place] = static_cast<std::uint16_t>(place);
    });
  }

  /// Calls `write(place, value)` with what `read` gives for the origin of each key. All reads come before any write.
  template <class Read, class Write>
  IMPULSE_DEVICE void move_values(int size, Read read, Write write) {
    room<Value> held[items];
    each_place(size, [&](int row, int place) { held[row].set(read(origins[place])); });
    vendor::sync_block();
    each_place(size, [&](int row, int place) { write(place, held[row].value); });
  }

  IMPULSE_DEVICE void mark_head(int place) { vendor::atomic_or(heads + place / items, 1U << place % items); }

  /// A merge sort in which two runs merge only the segment that they share. Ends with a barrier.
  template <class Compare>
  IMPULSE_DEVICE void sort(int size, Compare& compare) {
    const int thread = vendor::thread_index();
    const std::uint32_t own = heads[thread];
    first_head[thread] = own == 0 ? size : thread * items + vendor::popcount(~own & (own - 1));
    last_head[thread] = own == 0 ? 0 : thread * items + vendor::bit_width(own) - 1;
    sort_own_keys(size, own, compare);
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
      merge(larger(since, (right - run) * items), right * items, lesser(until, (right + run) * items), compare);
    }
  }

  /// Merges the runs `[begin, middle)` and `[middle, end)`, if both have keys. Threads may name different runs: each
  /// makes the part of the result that falls on its own keys. Ends with a barrier.
  template <class Compare>
  IMPULSE_DEVICE void merge(int begin, int middle, int end, Compare& compare) {
    const int thread = vendor::thread_index();
    const int first = larger(thread * items, begin);
    const int count = begin < middle && middle < end ? lesser((thread + 1) * items, end) - first : 0;
    room<Key> merged[items];
    [[maybe_unused]] std::uint16_t moved[items];
    int left = 0;
    if (count > 0) {
      const seq::rows<Key*, none> runs{{&keys[begin].value}, {}};
      left = begin + static_cast<int>(seq::merge_split(runs, middle - begin, end - begin, first - begin, compare));
      if constexpr (!is_number_order<Compare>) splits[thread] = left;
      int right = middle + first - left;
      room<Key> a = keys[left];
      room<Key> b = keys[right];
      IMPULSE_UNROLL
      for (int i = 0; i < items; ++i) {
        if (i >= count) continue;  // with a break, clang cannot unroll
        const bool takes_right = right < end && (left >= middle || compare(b.value, a.value));
        const int source = takes_right ? right++ : left++;
        merged[i].set(takes_right ? b.value : a.value);
        if constexpr (has_values) moved[i] = origins[source];
        const room<Key> next = keys[source + 1];
        a.set(takes_right ? a.value : next.value);
        b.set(takes_right ? next.value : b.value);
      }
    }
    vendor::sync_block();

    // Under a comparator that is no order, a thread may stop where the next did not start, and keys would be lost.
    if constexpr (!is_number_order<Compare>) {
      if (vendor::sync_block_any(count > 0 && first + count < end && splits[thread + 1] != left)) return;
    }
    if (count > 0) {
      IMPULSE_UNROLL
      for (int i = 0; i < items; ++i) {
        if (i >= count) continue;
        keys[first + i].set(merged[i].value);
        if constexpr (has_values) origins[first + i] = moved[i];
      }
    }
    vendor::sync_block();
  }

 private:
  /// An odd-even transposition sort in registers, which never swaps a key in `fixed` with the one before it.
  template <class Compare>
  IMPULSE_DEVICE void sort_own_keys(int size, std::uint32_t fixed, Compare& compare) {
    const int first = vendor::thread_index() * items;
    const int count = lesser(size - first, items);
    if (count < 2) return;
    fixed |= ~0U << count;
    room<Key> held[items];
    [[maybe_unused]] int from[items];
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (i < count) held[i].set(keys[first + i].value);
      from[i] = first + i;
    }
    IMPULSE_UNROLL
    for (int round = 0; round < items; ++round) {
      IMPULSE_UNROLL
      for (int i = 1 + round % 2; i < items; i += 2) {
        if ((fixed & 1U << i) == 0 && compare(held[i].value, held[i - 1].value)) {
          const Key key = held[i].value;
          held[i].set(held[i - 1].value);
          held[i - 1].set(key);
          const int origin = from[i];
          from[i] = from[i - 1];
          from[i - 1] = origin;
        }
      }
    }
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (i >= count) continue;
      keys[first + i].set(held[i].value);
      if constexpr (has_values) origins[first + i] = static_cast<std::uint16_t>(from[i]);
    }
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::segmented
