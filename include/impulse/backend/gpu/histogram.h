// A block counts in shared memory, and adds its counts to the totals as it ends. Few bins are kept in several copies,
// up to one for each bank, so that the lanes of a warp do not meet. Of more bins than fit, a block keeps those that a
// sample of its items falls in, which are the ones that threads would queue for, and counts the rest in device memory.
#pragma once

#include <impulse/backend/gpu/transform.h>
#include <impulse/backend/number_order.h>
#include <impulse/functional/function_objects.h>
#include <impulse/iterator/constant_iterator.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

template <class Item>
struct histogram_kernel {
  using shape = tuning::histogram<sizeof(Item)>;
  static constexpr int threads = shape::threads;
  static constexpr int resident_blocks = shape::resident_blocks;
  static constexpr int tile_size = threads * shape::items;

  struct shared {
    std::uint32_t counters[shape::counters];
  };

  /// The totals are zero, unless the block is `alone` and the bins fit. A block has fewer than 2^32 items.
  template <class Input, class Total, class Bins>
  IMPULSE_DEVICE static void run(shared& memory, bool alone, Input input, index count, Total* totals, index bins,
                                 Bins bin_of) {
    if (bins == 0 || (!alone && index{vendor::block_index()} * tile_size >= count)) return;
    auto* const words = reinterpret_cast<bits_t<Total>*>(totals);
    if (bins <= shape::counters) {
      count_few(memory.counters, alone, input, count, words, static_cast<int>(bins), bin_of);
    } else {
      count_many(memory.counters, input, count, words, bin_of);
    }
  }

 private:
  IMPULSE_DEVICE static void clear(std::uint32_t* counters, int count) {
    for (int i = vendor::thread_index(); i < count; i += threads) counters[i] = 0;
    vendor::sync_block();
  }

  template <class Input, class Word, class Bins>
  IMPULSE_DEVICE static void count_few(std::uint32_t* counters, bool alone, const Input& input, index count,
                                       Word* totals, int bins, const Bins& bin_of) {
    int copies = 32;
    while (copies * bins > shape::counters) copies /= 2;
    clear(counters, copies * bins);
    std::uint32_t* const own = counters + (vendor::thread_index() & (copies - 1));
    count_items<int>(input, count, bin_of,
                     [&](int bin, std::uint32_t times) { vendor::atomic_add(own + bin * copies, times); });

    for (int bin = vendor::thread_index(); bin < bins; bin += threads) {
      std::uint32_t sum = 0;
      // Each thread starts at another copy, and so on another bank.
      for (int copy = 0; copy < copies; ++copy) sum += counters[bin * copies + ((bin + copy) & (copies - 1))];
      if (alone) {
        totals[bin] = sum;
      } else if (sum != 0) {
        vendor::atomic_add(totals + bin, sum);
      }
    }
  }

  /// A bin can be kept only in the slot of its low bits, whose tag is then one more than its high bits.
  template <class Input, class Word, class Bins>
  IMPULSE_DEVICE static void count_many(std::uint32_t* counters, const Input& input, index count, Word* totals,
                                        const Bins& bin_of) {
    constexpr int bits = tuning::log2(shape::slots);
    const auto slot_of = [](index bin) { return static_cast<int>(bin & (shape::slots - 1)); };
    const auto tag_of = [](index bin) { return static_cast<std::uint32_t>(bin >> bits) + 1; };
    std::uint32_t* const tags = counters + shape::slots;
    clear(counters, 2 * shape::slots);
    if (const index sample = index{vendor::block_index()} * tile_size + vendor::thread_index();
        vendor::thread_index() < shape::samples && sample < count) {
      const Item item = input[sample];
      if (const index bin = bin_of(item); bin >= 0) vendor::atomic_max(tags + slot_of(bin), tag_of(bin));
    }
    vendor::sync_block();

    count_items<index>(input, count, bin_of, [&](index bin, std::uint32_t times) {
      if (tags[slot_of(bin)] == tag_of(bin)) {
        vendor::atomic_add(counters + slot_of(bin), times);
      } else {
        vendor::atomic_add(totals + bin, times);
      }
    });
    for (int slot = vendor::thread_index(); slot < shape::slots; slot += threads) {
      if (counters[slot] != 0) vendor::atomic_add(totals + ((index{tags[slot] - 1} << bits) + slot), counters[slot]);
    }
  }

  /// Calls `add(bin, times)` for each run of a thread's items that are in one bin. Ends in a barrier.
  template <class Bin, class Input, class Bins, class Add>
  IMPULSE_DEVICE static void count_items(const Input& input, index count, const Bins& bin_of, Add add) {
    Bin run = -1;
    std::uint32_t times = 0;
    for (index first = index{vendor::block_index()} * tile_size; first < count;
         first += index{vendor::block_count()} * tile_size) {
      room<Item> held[shape::items];
      const int own = load(input + first, static_cast<int>(lesser<index>(count - first, tile_size)), held);
      IMPULSE_UNROLL
      for (int i = 0; i < shape::items; ++i) {
        const Bin bin = i < own ? static_cast<Bin>(bin_of(held[i].value)) : -1;
        if (bin != run) {
          if (run >= 0) add(run, times);
          run = bin;
          times = 0;
        }
        ++times;
      }
    }
    if (run >= 0) add(run, times);
    vendor::sync_block();
  }

  /// Reads this thread's items of a tile, and returns how many it has.
  template <class Input>
  IMPULSE_DEVICE static int load(const Input& input, int size, room<Item> (&held)[shape::items]) {
    constexpr int width = lesser(vector_width<Input>, shape::items);
    if constexpr (width > 1) {
      if (size == tile_size && gpu::is_aligned<width>(input)) {
        const Input own = gpu::assume_aligned<width>(input + vendor::thread_index() * width);
        IMPULSE_UNROLL
        for (int i = 0; i < shape::items; ++i) held[i].set(own[i / width * threads * width + i % width]);
        return shape::items;
      }
    }
    const int own = (size - vendor::thread_index() + threads - 1) / threads;
    IMPULSE_UNROLL
    for (int i = 0; i < shape::items; ++i) {
      if (i < own) held[i].set(input[vendor::thread_index() + i * threads]);
    }
    return own;
  }
};

template <class Input, class Count, class Counts, class BinCount, class Bins>
void histogram_on(context& call, const Input& input, const Count& count, const Counts& counts, const BinCount& bins,
                  const Bins& bin_of) {
  using total = element_t<Counts>;
  constexpr std::integral_constant<int, 0> any_block_size;
  if (bound(bins) == 0) return;
  if constexpr (std::is_pointer_v<resolved_t<Counts>> && (sizeof(total) == 4 || sizeof(total) == 8)) {
    using kernel = histogram_kernel<element_t<Input>>;
    const index tiles = divide_up<index>(bound(count), kernel::tile_size);
    const bool alone = tiles <= 2 && bound(bins) <= kernel::shape::counters;  // which spares a launch
    if (!alone) gpu::transform_on(call, any_block_size, bins, identity<>{}, counts, constant_iterator<total>(0));
    const index blocks = alone ? 1 : larger(resident_grid<kernel>(tiles), (bound(count) >> 31) + 1);
    launch<kernel>(call, blocks, alone, input, count, counts, bins, bin_of);
  } else {
    auto* const totals = call.scratch<std::uint64_t>(bound(bins));
    gpu::histogram_on(call, input, count, totals, bins, bin_of);
    gpu::transform_on(call, any_block_size, bins, identity<>{}, counts, totals);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
