// Orders each tile of a node by digit. No tile needs anything from another, so there is no histogram and no look-back,
// and every write is a whole tile.
#pragma once

#include <impulse/backend/gpu/sort/layout.h>
#include <impulse/backend/gpu/sort/places.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

/// The last partition writes to the twin, which the leaves then sort back. With two levels the first works in place.
template <class Order, class Value, class Shapes>
struct partition_kernel {
  using shape = typename Shapes::partition;
  using sizes = geometry<Shapes>;
  using key = typename Order::key;
  using rank = rank_t<Order>;
  using tile_table = table<key, Value, shape>;
  using held_keys = hand<key, shape>;
  using node_classifier = classifier<Order, shape::threads>;
  using ledger = books<Order, Shapes>;
  static constexpr int threads = shape::threads;
  static constexpr int resident_blocks = shape::resident_blocks;

  struct shared {
    tile_table tile;
    node_classifier digits;
    bucket_reader<tile_table> reader;
  };

  IMPULSE_DEVICE static void run(shared& memory, index live, ledger book, columns<key, Value> user,
                                 columns<key, Value> twin, bool is_root) {
    const auto count = static_cast<u32>(live);
    const int levels = sizes::levels(count);
    if (is_root ? levels == 0 : levels < 2 || book.state->out_of_order == 0) return;
    const u32 tiles = is_root ? book.root_tiles(count) : sizes::first_tile(count, book.root->head.buckets);

    for (auto tile = static_cast<u32>(vendor::block_index()); tile < tiles;
         tile += static_cast<u32>(vendor::block_count())) {
      const u32 root_tile = sizes::root_tile(count);
      const tile_job job =
          is_root ? tile_job{0, tile * root_tile, 0, static_cast<u16>(lesser(root_tile, count - tile * root_tile)), 0}
                  : book.tiles[tile];
      if (job.size == 0) continue;
      fetch_classifier(memory, is_root ? book.root : book.nodes + job.node);
      memory.tile.clear_counters();

      const bool in_place = is_root && levels == 2;
      const columns<key, Value> destination = (in_place ? user : twin) + job.start;
      const columns<key, Value> laid = memory.tile.bound_for(destination);
      held_keys held(job.size);
      if (is_root) {
        held.draw(user + job.start, laid, [&](int row) { return static_cast<u32>(held.source(row)); });
      } else {
        memory.reader.open(memory.tile, book.root_bucket(count, job.node, job.first_piece), job.skip, job.size);
        memory.reader.draw(memory.tile, held, user, laid);
      }
      const bool stays = is_root && book.state->sample_in_order != 0 &&
                         is_in_order(held, book, user.keys + job.start, count - job.start) && in_place;
      vendor::wait_for_copies();
      vendor::sync_block();

      const u32 start = order_by_digit(memory, held, stays);
      const auto digit = static_cast<u32>(vendor::thread_index());
      if (digit <= memory.digits.head.buckets)
        (is_root ? book.root_directory(count) : book.node_starts).row(digit)[tile] = static_cast<u16>(start);
      if (!stays) {
        held.play(laid);
        memory.tile.send(destination, job.size);
      }
      vendor::sync_block();
    }
  }

 private:
  IMPULSE_DEVICE static void fetch_classifier(shared& memory, const node_classifier* from) {
    for (auto i = static_cast<u32>(vendor::thread_index()); i < sizeof(node_classifier) / sizeof(vector);
         i += threads) {
      vendor::copy_to_shared<sizeof(vector)>(reinterpret_cast<vector*>(&memory.digits) + i,
                                             reinterpret_cast<const vector*>(from) + i);
    }
  }

  /// Whether no key of a root tile is above the next of the input. The next tile may be changing its first key as it is
  /// read here, but only if it has found the input out of order itself.
  IMPULSE_DEVICE static bool is_in_order(const held_keys& held, const ledger& book, const key* keys, u32 left) {
    bool falls = false;
    held.each_row([&](int row) {
      falls |=
          Order::rank(keys[lesser(static_cast<u32>(held.source(row)) + 1, left - 1)]) < Order::rank(held.keys[row]);
    });
    falls = vendor::sync_block_any(falls);
    if (falls && vendor::thread_index() == 0) vendor::atomic_or(&book.state->out_of_order, 1);
    return !falls;
  }

  /// Places the keys, unless they stay. Returns to thread `d` where the digit `d` starts.
  IMPULSE_DEVICE static u32 order_by_digit(shared& memory, held_keys& held, bool stays) {
    const half_words<shape::items> digits = classify(memory.digits, held);
    const auto digit_of = [&](int row) { return digits[row]; };
    if (!stays && needs_order(held, digits[0])) return sample_sort::place_stably(memory.tile, held, digit_of);
    const u32 start = sample_sort::count_digits(memory.tile, held, digit_of);
    if constexpr (!tile_table::has_values) {
      if (!stays) sample_sort::place_counted(memory.tile, held, digit_of);
    }
    return start;
  }

  /// Equal bare keys may change places, unless their bits differ. Keeping their order is also faster than atomics that
  /// all fall on one counter.
  IMPULSE_DEVICE static bool needs_order([[maybe_unused]] const held_keys& held, [[maybe_unused]] u32 first_digit) {
    if constexpr (tile_table::has_values) {
      return true;
    } else {
      const bool like_neighbour = vendor::shuffle_up(first_digit, 1) == first_digit && held.is_real(0);
      const bool is_clumped = vendor::popcount(vendor::ballot(like_neighbour)) > vendor::lanes() / 2;
      return vendor::sync_block_any(is_clumped || held.template has_twin<Order>());
    }
  }

  IMPULSE_DEVICE static half_words<shape::items> classify(const node_classifier& by, const held_keys& held) {
    const auto head = by.head;
    half_words<shape::items> digits;
    held.each_group([&](int first) {
      u32 found[shape::group];
      IMPULSE_UNROLL
      for (int i = 0; i < shape::group; ++i) found[i] = by.first_digit[head.cell_of.bin(held.keys[first + i])];
      IMPULSE_NO_UNROLL
      for (u32 step = head.first_step; step > 0; step /= 2) {
        IMPULSE_UNROLL
        for (int i = 0; i < shape::group; ++i) {
          const u32 further = lesser(found[i] + step, head.buckets - 1);
          if (by.splitters[further - 1] <= Order::rank(held.keys[first + i])) found[i] = further;
        }
      }
      IMPULSE_UNROLL
      for (int i = 0; i < shape::group; ++i) digits.set(first + i, found[i]);
    });
    return digits;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
