// Sorts the keys that one block holds, stably.
//
// Most keys are nearly even between the least and the greatest. Those are spread over about two bins a key, where each
// finds its place among the few in its bin: one step, whatever their width. Keys that crowd into few bins get a radix
// sort of the bits that vary instead, so no input takes more than a fixed number of steps.
#pragma once

#include <impulse/backend/gpu/sort/places.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

template <class Order, class Value, class Shape>
struct block_sorter {
  using key = typename Order::key;
  using rank = rank_t<Order>;
  using held_keys = hand<key, Shape>;
  static constexpr int threads = Shape::threads;

  struct shared : table<key, Value, Shape> {
    tally<threads, rank> extremes[3];
  };

  static constexpr int capacity = shared::capacity;

  /// Leaves the keys and values in order on the table, where they were drawn for, and ends with a barrier.
  IMPULSE_DEVICE static void sort(shared& memory, held_keys& held, columns<key, Value> laid) {
    memory.clear_counters();
    bool repeats = false;
    const ruler<Order> scale = survey(memory, held, repeats);

    // Wide keys first get a step that looks at their leading bits only, which nearly always tell them apart.
    int ignored = scale.width > 4 * digit_bits ? scale.width - 3 * digit_bits : 0;
    if (scale.width > digit_bits && !repeats) {
      if (place_by_bins(memory, held, scale)) {
        held.play(laid);
        if (scale.width <= 32 || mend(laid, held.size)) return;
        held.pick_up(laid.keys);
        ignored = 0;
      }
      memory.clear_counters();
      vendor::sync_block();
    }

    for (int shift = ignored;;) {
      sample_sort::place_stably(memory, held, [&](int row) {
        return static_cast<u32>(scale.offset(Order::rank(vendor::opaque(held.keys[row]))) >> shift) % threads;
      });
      held.play(laid);
      shift += digit_bits;
      if (shift >= scale.width) {
        if (ignored == 0 || mend(laid, held.size)) return;
        shift = ignored = 0;
      }
      held.pick_up(laid.keys);
      memory.clear_counters();
      vendor::sync_block();
    }
  }

 private:
  static constexpr int digit_bits = tuning::log2(threads);
  static constexpr int bin_bits = tuning::log2(shared::bins);
  static_assert(capacity <= shared::bins, "a key's position must fit in the bits that its bin frees");

  /// Finds the range of the keys, and whether so many neighbours are equal that bins are not worth a try.
  IMPULSE_DEVICE static ruler<Order> survey(shared& memory, const held_keys& held, bool& repeats) {
    rank low = ~rank{0};
    rank high = 0;
    held.each_row([&](int row) {
      low = lesser<rank>(low, Order::rank(held.keys[row]));
      high = larger<rank>(high, Order::rank(held.keys[row]));
    });
    memory.extremes[0].post(warp_least(low));
    memory.extremes[1].post(warp_least(static_cast<rank>(~high)));
    repeats = vendor::sync_block_count(held.warp_size > 0 && held.is_real(1) && held.keys[0] == held.keys[1]) *
                  tuning::repeats_one_in >
              threads;
    low = memory.extremes[0].least();
    high = ~memory.extremes[1].least();

    rank gap = 0;
    if (ruler<Order>::has_gap && low <= ruler<Order>::zero && ruler<Order>::zero <= high) {
      gap = ~rank{0};
      held.each_row([&](int row) { gap = lesser(gap, ruler<Order>::gap_to(Order::rank(held.keys[row]))); });
      memory.extremes[2].post(warp_least(gap));
      vendor::sync_block();
      gap = memory.extremes[2].least();
    }
    return ruler<Order>::over(low, high, gap, shared::bins);
  }

  /// False, with nothing changed but the counters, if the bins are too crowded. Ends with a barrier.
  IMPULSE_DEVICE static bool place_by_bins(shared& memory, held_keys& held, const ruler<Order>& scale) {
    // What tells the keys of one bin apart is a single word: their leading bits, then their position.
    struct entry {
      u32 bin;
      u32 word;
    };
    const auto entry_of = [&](int row) {
      const u64 measured = scale.measure(Order::rank(vendor::opaque(held.keys[row])));
      return entry{static_cast<u32>(measured >> 32),
                   static_cast<u32>(measured) >> bin_bits << bin_bits | static_cast<u32>(held.position(row))};
    };

    held.each_row([&](int row) {
      const u32 bin = entry_of(row).bin;
      const u32 half = bin % 2 * 16;
      held.places.set(row,
                      vendor::atomic_add(memory.counters + bin / 2, (held.is_real(row) ? 1U : 0U) << half) >> half);
    });
    vendor::sync_block();
    if (!start_bins(memory, held.size)) return false;

    held.each_row([&](int row) {
      const entry own = entry_of(row);
      if (held.is_real(row)) memory.words[memory.counter(own.bin) + held.places[row]] = own.word;
    });
    vendor::sync_block();

    held.each_row([&](int row) {
      const entry own = entry_of(row);
      const u32 first = memory.counter(own.bin);
      const u32 count = memory.counter(own.bin + 1) - first;
      const u32* const others = memory.words + first;
      u32 place = first;
      IMPULSE_UNROLL
      for (u32 i = 0; i < tuning::usual_bin; ++i) {
        if (count > larger(i, 1U) && others[i] < own.word) ++place;
      }
      IMPULSE_NO_UNROLL
      for (u32 i = tuning::usual_bin; i < count; ++i) place += others[i] < own.word ? 1 : 0;
      held.places.set(row, place);
    });
    vendor::sync_block();
    return true;
  }

  /// Turns the counts of the bins into their starts. False if one is crowded. Ends with a barrier.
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

  /// Whether the table is in order, after swapping the few neighbours that their leading bits could not tell apart.
  /// Ends with a barrier.
  IMPULSE_DEVICE static bool mend(columns<key, Value> laid, int size) {
    const auto is_inverted = [&](int i) { return Order::rank(laid.keys[i]) < Order::rank(laid.keys[i - 1]); };
    IMPULSE_NO_UNROLL
    for (int round = 0;; ++round) {
      bool any = false;
      IMPULSE_NO_UNROLL
      for (int i = vendor::thread_index() + 1; i < size; i += threads) any |= is_inverted(i);
      if (!vendor::sync_block_any(any)) return true;
      if (round == tuning::mending_rounds) return false;
      for (int parity = 1; parity <= 2; ++parity) {
        IMPULSE_NO_UNROLL
        for (int i = 2 * vendor::thread_index() + parity; i < size; i += 2 * threads) {
          if (!is_inverted(i)) continue;
          swap_with_previous(laid.keys + i);
          if constexpr (shared::has_values) swap_with_previous(laid.values + i);
        }
        vendor::sync_block();
      }
    }
  }

  template <class T>
  IMPULSE_DEVICE static void swap_with_previous(T* item) {
    const T later = item[0];
    item[0] = item[-1];
    item[-1] = later;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
