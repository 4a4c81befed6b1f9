// Sorts the keys that one block holds, stably.
//
// Most keys are nearly even between the least and the greatest, and take one step (bins.h). Keys that crowd into few
// bins get a radix sort of the bits that vary instead, so no input takes more than a fixed number of steps.
#pragma once

#include <impulse/backend/gpu/sort/bins.h>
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
    bool needs_radix = false;
    const ruler<Order> scale = survey(memory, held, needs_radix);

    // Wide keys first get a step that looks at their leading bits only, which nearly always tell them apart.
    int ignored = scale.width > 4 * digit_bits ? scale.width - 3 * digit_bits : 0;
    if (scale.width > digit_bits && !needs_radix) {
      if (bins::count(memory, held, scale)) {
        if constexpr (shared::has_values) {
          bins::place_stably(memory, held, scale);
          held.play(laid);
          if (scale.width <= 32 || mend(laid, held.size)) return;
          held.pick_up(laid.keys);
          ignored = 0;
        } else {
          return bins::finish_bare(memory, held, scale, laid.keys);
        }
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
  using bins = bin_sorter<Order, Value, Shape>;

  /// Finds the range of the keys, and whether bins are out: because so many keys are equal that some would be crowded,
  /// or because they would lose the order of bare keys that tie but differ.
  IMPULSE_DEVICE static ruler<Order> survey(shared& memory, const held_keys& held, bool& needs_radix) {
    rank low = ~rank{0};
    rank high = 0;
    held.each_row([&](int row) {
      low = lesser<rank>(low, Order::rank(held.keys[row]));
      high = larger<rank>(high, Order::rank(held.keys[row]));
    });
    memory.extremes[0].post(warp_least(low));
    memory.extremes[1].post(warp_least(static_cast<rank>(~high)));
    const bool is_repeat = held.warp_size > 0 && held.is_real(1) && held.keys[0] == held.keys[1];
    needs_radix = vendor::sync_block_count(is_repeat) * tuning::repeats_one_in > threads;
    low = memory.extremes[0].least();
    high = ~memory.extremes[1].least();

    rank gap = 0;
    if (ruler<Order>::has_gap && low <= ruler<Order>::zero && ruler<Order>::zero <= high) {
      gap = ~rank{0};
      bool has_twin = false;
      held.each_row([&](int row) {
        gap = lesser(gap, ruler<Order>::gap_to(Order::rank(held.keys[row])));
        has_twin |= Order::has_twin(held.keys[row]);
      });
      memory.extremes[2].post(warp_least(gap));
      needs_radix |= vendor::sync_block_any(has_twin) && !shared::has_values;
      gap = memory.extremes[2].least();
    }
    if (!shared::has_values) needs_radix |= Order::is_nan_rank(low) || Order::is_nan_rank(high);
    return ruler<Order>::over(low, high, gap, shared::bins);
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
