// One launch, in which no block waits for another. Each takes an equal share of the tiles, in order, and writes the
// segments that lie within it. The last block to finish joins the pieces of those that cross from share to share.
#pragma once

#include <impulse/backend/gpu/chain.h>
#include <impulse/backend/gpu/segment_fold.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

template <class Accumulator>
struct segmented_reduce_kernel {
  using shared = segment_fold<Accumulator>;
  using shape = typename shared::shape;
  using open = open_segment<Accumulator>;
  static constexpr int threads = shape::threads;
  static constexpr int resident_blocks = shape::resident_blocks;

  /// What a share leaves to the last block.
  struct seam {
    index ended;  ///< the segment that began in an earlier share and ends in this one, or -1
    room<Accumulator> its_piece;
    room<open> passed_on;
  };

  template <class Input, class Output, class Init, class Operator>
  IMPULSE_DEVICE static void run(shared& memory, counters board, seam* seams, segments all, Input input, Output output,
                                 Init init, Operator op) {
    write_empty(all, output, static_cast<Accumulator>(init));

    const index origin = all.first_element();
    const index count = all.last_element() - origin;
    const tiling<shape> cut(count);
    // The grid is smaller than the device only where it has a block for each tile, so no bound changes the shares.
    const int shares = static_cast<int>(lesser<index>(vendor::block_count(), cut.tiles));
    const int share = vendor::block_index();
    if (share >= shares) return;
    const auto start_of = [&](int nth) { return origin + cut.start_of(cut.tiles * nth / shares); };
    fold_share(memory, seams[share], all, start_of(share), start_of(share + 1), cut.items, input, output, init, op);

    if (shares == 1) return;
    bool is_last = false;
    if (vendor::thread_index() == 0) {
      // A barrier came after the block's writes to its seam. The fences put them before the last block's reads.
      vendor::fence();
      is_last = vendor::atomic_add(board.words, 1) == static_cast<std::uint64_t>(shares - 1);
      vendor::fence();
      if (is_last) board.words[0] = 0;
    }
    if (vendor::sync_block_any(is_last)) join_shares(memory, seams, shares, output, op);
  }

 private:
  template <class Output>
  IMPULSE_DEVICE static void write_empty(const segments& all, const Output& output, const Accumulator& init) {
    constexpr int batch = 8;  // of reads in flight
    const index stride = index{vendor::block_count()} * threads;
    for (index own = index{vendor::block_index()} * threads + vendor::thread_index(); own < all.count;
         own += batch * stride) {
      std::uint32_t empty = 0;
      IMPULSE_UNROLL
      for (int i = 0; i < batch; ++i) {
        const index segment = lesser(own + i * stride, all.count - 1);
        empty |= (all.start(segment) == all.start(segment + 1) ? 1U : 0U) << i;
      }
      for (index segment = own; empty != 0 && segment < all.count; segment += stride, empty >>= 1) {
        if ((empty & 1) != 0) assign(output[segment], init);
      }
    }
  }

  /// Ends in a barrier.
  template <class Input, class Output, class Init, class Operator>
  IMPULSE_DEVICE static void fold_share(shared& memory, seam& left_over, const segments& all, index first, index last,
                                        int items, const Input& input, const Output& output, const Init& init,
                                        Operator& op) {
    join_segments<Operator> join{op};
    fold<open> earlier;
    if (vendor::thread_index() == 0) left_over.ended = -1;
    for (index start = first; start < last; start += items * threads) {
      const int size = static_cast<int>(lesser<index>(last - start, items * threads));
      const own_items own = memory.load(input, all, start, size, items);
      fold<open> in_tile;
      fold<open> total;
      memory.fold_items(own, divide_up(size, items), init, op, in_tile, total);
      // Only the last item of a segment is read, and only a thread's first segment lacks anything.
      if (const int head = own.first_head(); in_tile.any && head > own.first) {
        memory.staged.items[head - 1].set(op(in_tile.sum.value.sum, memory.staged[head - 1]));
      }
      vendor::sync_block();

      memory.layout.each_segment(all, start, size, [&](index segment, int begin, int end) {
        if (end > size) return;
        room<Accumulator> sum = memory.staged.items[end - 1];
        if (begin < 0 && earlier.any) sum.set(op(earlier.sum.value.sum, sum.value));
        if (begin >= 0 || (earlier.any && earlier.sum.value.began)) return assign(output[segment], sum.value);
        left_over.ended = segment;
        left_over.its_piece.set(sum.value);
      });
      earlier.append(total.sum.value, join);
      vendor::sync_block();
    }
    if (vendor::thread_index() == 0) left_over.passed_on.set(earlier.sum.value);
  }

  template <class Output, class Operator>
  IMPULSE_DEVICE static void join_shares(shared& memory, seam* seams, int shares, const Output& output, Operator& op) {
    join_segments<Operator> join{op};
    fold<open> earlier;
    for (int first = 0; first < shares; first += threads) {
      const int share = first + vendor::thread_index();
      room<open> passed_on;
      if (share < shares) passed_on.set(seams[share].passed_on.value);
      fold<open> in_round;
      fold<open> total;
      memory.scan.exclusive(passed_on, lesser(shares - first, threads), join, in_round, total);
      if (share < shares && seams[share].ended >= 0) {
        fold<open> before = earlier;
        if (in_round.any) before.append(in_round.sum.value, join);
        assign(output[seams[share].ended],
               static_cast<Accumulator>(op(before.sum.value.sum, seams[share].its_piece.value)));
      }
      earlier.append(total.sum.value, join);
      vendor::sync_block();
    }
  }
};

template <class Accumulator, class Input, class Segments, class Output, class Init, class Operator>
void segmented_reduce_on(context& call, std::type_identity<Accumulator> /*unused*/, const Input& input,
                         index most_elements, const Segments& all, index most_segments, const Output& output,
                         const Init& init, const Operator& op) {
  using kernel = segmented_reduce_kernel<Accumulator>;
  const index tiles = tiling<typename kernel::shape>::most_tiles(most_elements);
  const index blocks = resident_grid<kernel>(larger(tiles, divide_up<index>(most_segments, 4 * kernel::threads)));
  const counters board = tiles > 1 ? take_counters(call, 1) : counters{};
  launch<kernel>(call, blocks, board, call.scratch<typename kernel::seam>(blocks), all, input, output, init, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
