// A merge sort of the keys on a table. It costs the same on any keys of any width, so it takes those that suit nothing
// faster.
#pragma once

#include <impulse/backend/gpu/merge_share.h>
#include <impulse/backend/gpu/sort/table.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

/// A thread has up to two chunks of neighbouring keys, so that all threads have work on a table that is half full. The
/// last chunk may run on past the keys, into the shelves' spare room.
template <class Order, class Value, class Shape>
struct table_merger {
  using key = typename Order::key;
  using data = columns<key, Value>;
  static constexpr int threads = Shape::threads;
  static constexpr int chunk = Shape::items / 2 | 1;
  static constexpr bool has_values = !std::same_as<Value, none>;
  static_assert(chunk < spare_items);

  /// Starts after a barrier, and ends with one.
  IMPULSE_DEVICE static void sort(data laid, int size) {
    IMPULSE_NO_UNROLL
    for (int first = vendor::thread_index() * chunk; first < size; first += threads * chunk) {
      sort_chunk(laid + static_cast<u32>(first), size - first);
    }
    vendor::sync_block();
    IMPULSE_NO_UNROLL
    for (int run = 1; run * chunk < size; run *= 2) merge(laid, size, run);
  }

 private:
  /// Each key's place is the number of keys that go before it.
  IMPULSE_DEVICE static void sort_chunk(data own, int size) {
    key keys[chunk];
    rank_t<Order> ranks[chunk];
    int places[chunk];
    IMPULSE_UNROLL
    for (int i = 0; i < chunk; ++i) {
      keys[i] = own.keys[lesser(i, size - 1)];
      ranks[i] = i < size ? Order::rank(keys[i]) : ~rank_t<Order>{0};
      places[i] = i;
      IMPULSE_UNROLL
      for (int earlier = 0; earlier < i; ++earlier) {
        if (ranks[i] < ranks[earlier]) {
          ++places[earlier];
          --places[i];
        }
      }
    }
    IMPULSE_UNROLL
    for (int i = 0; i < chunk; ++i) own.keys[places[i]] = keys[i];
    if constexpr (has_values) {
      Value values[chunk];
      IMPULSE_UNROLL
      for (int i = 0; i < chunk; ++i) values[i] = own.values[i];
      IMPULSE_UNROLL
      for (int i = 0; i < chunk; ++i) own.values[places[i]] = values[i];
    }
  }

  /// Merges pairs of runs of `run` chunks.
  IMPULSE_DEVICE static void merge(data laid, int size, int run) {
    const auto each_chunk = [&](auto work) {
      IMPULSE_UNROLL
      for (int half = 0; half < 2; ++half) {
        const int number = vendor::thread_index() + half * threads;
        const int begin = (number & -2 * run) * chunk;
        if (larger(number * chunk, begin + run * chunk) < size) work(half, number * chunk, begin);
      }
    };
    Order order;
    merge_share<key, chunk> shares[2];
    each_chunk([&](int half, int first, int begin) {
      shares[half].take(laid.keys, begin, begin + run * chunk, lesser(begin + 2 * run * chunk, size), first, order);
    });
    vendor::sync_block();

    [[maybe_unused]] Value values[2][chunk] = {};
    each_chunk([&](int half, int first, int /*begin*/) {
      IMPULSE_UNROLL
      for (int i = 0; i < chunk; ++i) laid.keys[first + i] = shares[half][i];
      if constexpr (has_values)
        shares[half].each_source([&](int i, int place) { values[half][i] = laid.values[place]; });
    });
    vendor::sync_block();

    if constexpr (has_values) {
      each_chunk([&](int half, int first, int /*begin*/) {
        IMPULSE_UNROLL
        for (int i = 0; i < chunk; ++i) laid.values[first + i] = values[half][i];
      });
      // The next merge reads no value before its own first barrier.
      if (2 * run * chunk >= size) vendor::sync_block();
    }
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
