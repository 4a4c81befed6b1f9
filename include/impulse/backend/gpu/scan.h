#pragma once

#include <impulse/backend/gpu/chain.h>
#include <impulse/backend/gpu/library.h>

#include IMPULSE_VENDOR_LIBRARY(scan)

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// A tile waits in shared memory while each thread folds its own items, the block scans those, and the chain supplies
/// what came before. Then each thread runs over its items again.
template <class Accumulator, bool Inclusive>
struct scan_kernel {
  using shape = tuning::chained<sizeof(Accumulator)>;
  using links = chain<shape, Accumulator>;
  static constexpr int threads = shape::threads;
  static constexpr int resident_blocks = shape::resident_blocks;

  struct shared {
    tile<Accumulator, threads * shape::most_items, threads> staged;
    block_scan<Accumulator, threads> scan;
    links tiles;
  };

  template <class Input, class Output, class Init, class Operator>
  IMPULSE_DEVICE static void run(shared& memory, counters board, index count, Input input, Output output, Init init,
                                 Operator op) {
    const tiling<shape> cut(count);
    memory.tiles.draw_tiles(board, cut.tiles, [&](index tile) {
      const index start = cut.start_of(tile);
      const int size = cut.size_of(tile);
      memory.staged.load(input + start, size);
      vendor::wait_for_copies();
      vendor::sync_block();

      const int first = vendor::thread_index() * cut.items;
      const int last = lesser(first + cut.items, size);
      room<Accumulator> sum;
      if (first < last) sum.set(memory.staged[first]);
      for (int i = first + 1; i < last; ++i) sum.set(op(sum.value, memory.staged[i]));
      fold<Accumulator> in_tile;
      fold<Accumulator> total;
      memory.scan.exclusive(sum, divide_up(size, cut.items), op, in_tile, total);

      fold<Accumulator> running;
      if constexpr (!std::same_as<Init, none>) {
        if (tile == 0) {
          running.append(static_cast<Accumulator>(init), op);
          total.sum.set(op(running.sum.value, total.sum.value));
        }
      }
      memory.tiles.look_back(board, tile, cut.tiles, total.sum.value, op, running);

      if (first < last) {
        if (in_tile.any) running.append(in_tile.sum.value, op);
        rescan(memory.staged.items + first, last - first, op, running);
      }
      vendor::sync_block();
      memory.staged.store(output + start, size);
    });
  }

 private:
  template <class Operator>
  IMPULSE_DEVICE static void rescan(room<Accumulator>* items, int count, Operator& op, fold<Accumulator>& running) {
    room<Accumulator>& sum = running.sum;
    if constexpr (Inclusive) {
      running.append(items[0].value, op);
      items[0].set(sum.value);
      for (int i = 1; i < count; ++i) {
        sum.set(op(sum.value, items[i].value));
        items[i].set(sum.value);
      }
    } else {
      for (int i = 0; i < count; ++i) {
        const Accumulator item = items[i].value;
        items[i].set(sum.value);
        sum.set(op(sum.value, item));
      }
    }
  }
};

template <class Accumulator, bool Inclusive, class Input, class Count, class Output, class Init, class Operator>
void scan_on(context& call, std::type_identity<Accumulator> accumulator, std::bool_constant<Inclusive> inclusive,
             const Input& input, const Count& count, const Output& output, const Init& init, const Operator& op) {
  if (bound(count) == 0) return;
  if constexpr (on_the_host<Input, Count, Output, Init>) {
    if (library_scan(call, accumulator, inclusive, detail::unwrap(input), count, detail::unwrap(output), init, op))
      return;
  }
  using kernel = scan_kernel<Accumulator, Inclusive>;
  kernel::links::template launch<kernel>(call, count, input, output, init, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
