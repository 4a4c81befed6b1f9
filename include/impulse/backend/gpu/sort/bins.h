// Sorts keys that are nearly even over their range in one step, whatever their width: they are spread over about two
// bins a key, and then only the few keys of each bin are out of order.
#pragma once

#include <impulse/backend/gpu/sort/table.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

template <class Order, class Value, class Shape>
struct bin_sorter {
  using key = typename Order::key;
  using rank = rank_t<Order>;
  using shared = table<key, Value, Shape>;
  using held_keys = hand<key, Shape>;
  static constexpr int threads = Shape::threads;

  /// Counts the keys into cleared counters, and turns those into the bins' starts. Each key's place is then its number
  /// within its bin. False if some bin is too crowded to go on. Ends with a barrier.
  IMPULSE_DEVICE static bool count(shared& memory, held_keys& held, const ruler<Order>& scale) {
    held.each_row([&](int row) {
      const u32 bin = bin_of(measure(held, row, scale));
      const u32 half = bin % 2 * 16;
      const u32 one = held.is_real(row) ? 1 : 0;
      held.places.set(row, vendor::atomic_add(memory.counters + bin / 2, one << half) >> half);
    });
    vendor::sync_block();
    return start_bins(memory, held.size);
  }

  /// After `count`, sorts bare keys of which all that tie are the same. Ends with a barrier.
  IMPULSE_DEVICE static void finish_bare(shared& memory, const held_keys& held, const ruler<Order>& scale, key* laid) {
    held.each_row([&](int row) {
      const u32 place = memory.counter(bin_of(measure(held, row, scale))) + held.places[row];
      if (held.is_real(row)) laid[place] = held.keys[row];
    });
    vendor::sync_block();

    // Each warp settles a window at a time. A bin may lie across a seam between two; a window around that seam holds
    // all of it.
    const int window = vendor::lanes() * tuning::settling_items;
    const int stride = threads * tuning::settling_items;
    static_assert(2 * tuning::crowded_bin <= 32 * tuning::settling_items);
    IMPULSE_NO_UNROLL
    for (int shift = 0; shift < window; shift += window / 2) {
      IMPULSE_NO_UNROLL
      for (int first = warp_index() * window + shift; first + shift < held.size; first += stride) {
        if (shift == 0 || Order::rank(laid[first + shift]) < Order::rank(laid[first + shift - 1]))
          settle(laid + first, held.size - first);
      }
      vendor::sync_block();
    }
  }

  /// After `count`, places keys stably by what the ruler tells of them. Ends with a barrier.
  IMPULSE_DEVICE static void place_stably(shared& memory, held_keys& held, const ruler<Order>& scale) {
    // What tells the keys of one bin apart is a single word: the bits below the bin's, and then their position.
    constexpr int bin_bits = tuning::log2(shared::bins);
    const auto word_of = [&](u64 measured, int row) {
      return static_cast<u32>(measured) >> bin_bits << bin_bits | static_cast<u32>(held.position(row));
    };
    held.each_row([&](int row) {
      const u64 measured = measure(held, row, scale);
      const u32 place = memory.counter(bin_of(measured)) + held.places[row];
      if (held.is_real(row)) memory.words[place] = word_of(measured, row);
    });
    vendor::sync_block();

    held.each_row([&](int row) {
      const u64 measured = measure(held, row, scale);
      const u32 own = word_of(measured, row);
      const u32 first = memory.counter(bin_of(measured));
      const u32 size = memory.counter(bin_of(measured) + 1) - first;
      const u32* const others = memory.words + first;
      u32 place = first;
      IMPULSE_UNROLL
      for (u32 i = 0; i < tuning::usual_bin; ++i) place += (size > larger(i, 1U) ? others[i] : own) < own ? 1 : 0;
      IMPULSE_NO_UNROLL
      for (u32 i = tuning::usual_bin; i < size; ++i) place += others[i] < own ? 1 : 0;
      held.places.set(row, place);
    });
    vendor::sync_block();
  }

 private:
  IMPULSE_DEVICE static u64 measure(const held_keys& held, int row, const ruler<Order>& scale) {
    return scale.measure(vendor::opaque(held.keys[row]));
  }

  IMPULSE_DEVICE static u32 bin_of(u64 measured) { return static_cast<u32>(measured >> 32); }

  IMPULSE_DEVICE static bool start_bins(shared& memory, int size) {
    constexpr int vectors = shared::bins / 8 / threads;
    vector* const own = reinterpret_cast<vector*>(memory.counters) + vendor::thread_index() * vectors;
    vector counts[vectors];
    u32 sum = 0;  // of the even bins, and in the high half of the odd ones
    u32 any = 0;
    IMPULSE_UNROLL
    for (int i = 0; i < vectors; ++i) {
      counts[i] = own[i];
      IMPULSE_UNROLL
      for (const u32 pair : counts[i].words) {
        sum += pair;
        any |= pair;
      }
    }
    u32 next = memory.sums[0].scan((sum & 0xffffU) + (sum >> 16));
    IMPULSE_UNROLL
    for (int i = 0; i < vectors; ++i) {
      IMPULSE_UNROLL
      for (u32& pair : counts[i].words) {
        const u32 starts = (next * 0x10001U) + (pair << 16);
        next = (starts + pair) >> 16;
        pair = starts;
      }
      own[i] = counts[i];
    }
    if (vendor::thread_index() == 0) memory.counter(shared::bins) = static_cast<u16>(size);
    return !vendor::sync_block_any(((any | any >> 16) & 0xffffU) >= tuning::crowded_bin);
  }

  /// Sorts a window of nearly sorted keys by swapping neighbours, in the registers of a warp.
  IMPULSE_DEVICE static void settle(key* keys, int size) {
    constexpr int items = tuning::settling_items;
    key* const own = keys + lane_index() * items;
    const int count = size - lane_index() * items;
    const bool has_next = lane_index() < vendor::lanes() - 1;
    rank ranks[items];
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) ranks[i] = i < count ? Order::rank(own[i]) : ~rank{0};

    IMPULSE_NO_UNROLL
    for (int round = 1;; ++round) {
      IMPULSE_UNROLL
      for (int parity = 0; parity < 2; ++parity) {
        IMPULSE_UNROLL
        for (int i = parity; i + 1 < items; i += 2) {
          const rank least = lesser(ranks[i], ranks[i + 1]);
          ranks[i + 1] = larger(ranks[i], ranks[i + 1]);
          ranks[i] = least;
        }
      }
      const rank previous = gpu::passed(ranks[items - 1], [](u32 word) { return vendor::shuffle_up(word, 1); });
      const rank next = gpu::passed(ranks[0], [](u32 word) { return vendor::shuffle_down(word, 1); });
      if (lane_index() > 0) ranks[0] = larger(ranks[0], previous);
      if (has_next) ranks[items - 1] = lesser(ranks[items - 1], next);
      if (round < tuning::least_settling_rounds) continue;

      // Neighbours across lanes have just been put in order.
      bool falls = false;
      IMPULSE_UNROLL
      for (int i = 1; i < items; ++i) falls |= ranks[i] < ranks[i - 1];
      if (vendor::ballot(falls) == 0) break;
    }

    vendor::sync_warp();  // every lane has read the seam
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (i < count) own[i] = Order::key_of(ranks[i]);
    }
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
