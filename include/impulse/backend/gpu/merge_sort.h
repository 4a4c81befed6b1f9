// The sort for any comparator: blocks sort tiles, and then passes merge pairs of runs until one is left.
//
// A comparator that is no strict weak order can make the splits of a merge disagree. That is checked wherever splits
// meet, and such a merge leaves its items as they are, so none is lost and nothing is read out of bounds.
#pragma once

#include <impulse/backend/gpu/block.h>
#include <impulse/backend/gpu/launch.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// How many of the first `taken` items of a stable merge come from `left`.
template <class Key, class Size, class Left, class Right, class Compare>
IMPULSE_DEVICE Size merge_split(const Left& left, Size left_size, const Right& right, Size right_size, Size taken,
                                Compare& compare) {
  Size low = larger<Size>(0, taken - right_size);
  for (Size high = lesser(taken, left_size); low < high;) {
    const Size middle = (low + high) / 2;
    Key a = left[middle];
    Key b = right[taken - 1 - middle];
    if (compare(b, a)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

template <class Values>
struct carried {
  using type = element_t<Values>;
  static constexpr std::size_t bytes = sizeof(type);
};

template <>
struct carried<none> {
  using type = none;
  static constexpr std::size_t bytes = 0;
};

/// The user's range and its twin in scratch, which the passes alternate between.
template <class Range, class T>
struct two_sides {
  Range user;
  T* twin;

  /// Calls `work(from, to)`.
  template <class Work>
  IMPULSE_DEVICE void pass(bool from_user, Work work) const {
    if constexpr (std::same_as<Range, T*>) {
      work(from_user ? user : twin, from_user ? twin : user);
    } else if (from_user) {
      work(user, twin);
    } else {
      work(twin, user);
    }
  }
};

template <class Key, class Value, std::size_t ValueBytes>
struct merge_sorter {
  using shape = tuning::merge_sort<sizeof(Key), ValueBytes>;
  static constexpr int threads = shape::threads;
  static constexpr int items = shape::items;
  static constexpr int tile_size = threads * items;
  static constexpr bool has_values = ValueBytes > 0;

  struct tile_memory {
    tile<Key, tile_size + 1, threads> keys;             // a merge reads one past a run, and ignores it
    std::uint16_t origins[has_values ? tile_size : 1];  // where in the tile each key's value is
    int splits[threads + 1];
  };

  IMPULSE_HOST_DEVICE static int passes(index count) {
    int needed = 0;
    while ((index{tile_size} << needed) < count) ++needed;
    return needed;
  }

  /// The passes alternate so that the last one ends in the user's range.
  IMPULSE_DEVICE static bool reads_user(index count, int pass) { return (passes(count) - pass) % 2 == 0; }

  /// Merges the runs `[begin, middle)` and `[middle, end)` of the tile in place. Threads may name different pairs of
  /// runs: each makes the part of the result that falls on its own items. The values of the left run are at `origins`
  /// if `tracked`, and else at their places. Ends with a barrier.
  template <class Compare>
  IMPULSE_DEVICE static void merge_in_tile(tile_memory& memory, int begin, int middle, int end, bool tracked,
                                           Compare& compare) {
    const int thread = vendor::thread_index();
    const int first = lesser(thread * items, end);
    const int count = lesser(items, end - first);
    const Key* const keys = &memory.keys[0];
    int left = begin +
               gpu::merge_split<Key>(keys + begin, middle - begin, keys + middle, end - middle, first - begin, compare);
    int right = middle + first - left;
    memory.splits[thread] = left;

    room<Key> merged[items];
    [[maybe_unused]] std::uint16_t origins[items];
    room<Key> a = memory.keys.items[left];
    room<Key> b = memory.keys.items[right];
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (i >= count) continue;  // with a break, clang cannot unroll
      const bool takes_right = right < end && (left >= middle || compare(b.value, a.value));
      const int source = takes_right ? right++ : left++;
      merged[i].set(takes_right ? b.value : a.value);
      if constexpr (has_values) origins[i] = tracked ? memory.origins[source] : static_cast<std::uint16_t>(source);
      const room<Key> next = memory.keys.items[source + 1];
      a.set(takes_right ? a.value : next.value);
      b.set(takes_right ? next.value : b.value);
    }

    vendor::sync_block();
    const bool disagrees = vendor::sync_block_any(first + items < end && memory.splits[thread + 1] != left);
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (i >= count) continue;
      if (!disagrees) memory.keys.items[first + i].set(merged[i].value);
      if constexpr (has_values) {
        if (!disagrees || !tracked)
          memory.origins[first + i] = disagrees ? static_cast<std::uint16_t>(first + i) : origins[i];
      }
    }
    vendor::sync_block();
  }

  /// Writes the tile's values in the order of its keys. `read(place)` is the value that was at a place.
  template <class Read, class Output>
  IMPULSE_DEVICE static void move_values(tile_memory& memory, int size, Read read, const Output& output) {
    room<Value> held[items];
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (const int at = vendor::thread_index() + i * threads; at < size) held[i].set(read(memory.origins[at]));
    }
    vendor::sync_block();  // the output may be the input
    IMPULSE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (const int at = vendor::thread_index() + i * threads; at < size) assign(output[at], held[i].value);
    }
  }

  struct tile_kernel {
    static constexpr int threads = shape::threads;
    static constexpr int resident_blocks = shape::resident_blocks;
    using shared = tile_memory;

    template <class Keys, class Values, class Compare>
    IMPULSE_DEVICE static void run(shared& memory, index count, int first_pass, Keys keys, Key* twin_keys,
                                   Values values, Value* twin_values, Compare compare, std::uint32_t* skips) {
      if (vendor::block_index() == 0 && vendor::thread_index() < passes(count)) skips[vendor::thread_index()] = 0;
      const bool in_place = first_pass >= passes(count) || reads_user(count, first_pass);
      if (first_pass > 0 && in_place) return;  // or else the runs that are sorted already only change sides
      for (index start = index{vendor::block_index()} * tile_size; start < count;
           start += index{vendor::block_count()} * tile_size) {
        const int size = static_cast<int>(lesser<index>(count - start, tile_size));
        memory.keys.load(keys + start, size);
        vendor::wait_for_copies();
        vendor::sync_block();
        sort_own_items(memory, size, compare);
        vendor::sync_block();
        for (int run = items; run < size && first_pass == 0; run *= 2) {
          const int begin = lesser(vendor::thread_index() * items / (2 * run) * (2 * run), size);
          merge_in_tile(memory, begin, lesser(begin + run, size), lesser(begin + 2 * run, size), true, compare);
        }
        two_sides<Keys, Key>{keys, twin_keys}.pass(
            !in_place, [&](const auto& /*unused*/, const auto& to) { memory.keys.store(to + start, size); });
        if constexpr (has_values) {
          two_sides<Values, Value>{values, twin_values}.pass(!in_place, [&](const auto& /*unused*/, const auto& to) {
            move_values(memory, size, [&](int at) -> Value { return values[start + at]; }, to + start);
          });
        }
        vendor::sync_block();
      }
    }

    /// An odd-even transposition sort in registers, which is stable and has no branches.
    template <class Compare>
    IMPULSE_DEVICE static void sort_own_items(shared& memory, int size, Compare& compare) {
      const int first = vendor::thread_index() * items;
      const int count = size - first;
      room<Key> held[items];
      [[maybe_unused]] int origins[items];
      IMPULSE_UNROLL
      for (int i = 0; i < items; ++i) {
        if (i < count) held[i].set(memory.keys[first + i]);
        origins[i] = first + i;
      }
      IMPULSE_UNROLL
      for (int round = 0; round < items; ++round) {
        IMPULSE_UNROLL
        for (int i = round % 2; i + 1 < items; i += 2) {
          if (i + 1 < count && compare(held[i + 1].value, held[i].value)) {
            const Key key = held[i].value;
            held[i].set(held[i + 1].value);
            held[i + 1].set(key);
            const int origin = origins[i];
            origins[i] = origins[i + 1];
            origins[i + 1] = origin;
          }
        }
      }
      IMPULSE_UNROLL
      for (int i = 0; i < items; ++i) {
        if (i >= count) continue;
        memory.keys.items[first + i].set(held[i].value);
        if constexpr (has_values) memory.origins[first + i] = static_cast<std::uint16_t>(origins[i]);
      }
    }
  };

  /// The two runs that a pass merges into a tile.
  struct run_pair {
    index begin, middle, end;

    IMPULSE_DEVICE run_pair(index tile, int pass, index count)
        : begin((tile >> (pass + 1) << (pass + 1)) * tile_size),
          middle(lesser(begin + (index{tile_size} << pass), count)),
          end(lesser(middle + (index{tile_size} << pass), count)) {}
  };

  /// Finds where in its left run each tile of a pass starts. Blocks overlap by one tile, to check every pair of
  /// neighbours.
  struct split_kernel {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 4;
    struct shared {
      index splits[threads];
    };

    template <class Keys, class Compare>
    IMPULSE_DEVICE static void run(shared& memory, index count, int pass, Keys keys, Key* twin_keys, Compare compare,
                                   index* splits, std::uint32_t* skips) {
      if (pass >= passes(count)) return;
      const int thread = vendor::thread_index();
      for (index first = index{vendor::block_index()} * (threads - 1); first * tile_size < count;
           first += index{vendor::block_count()} * (threads - 1)) {
        const index tile = first + thread;
        const run_pair runs(tile, pass, count);
        const index taken = tile * tile_size - runs.begin;
        const bool real = tile * tile_size < count;
        if (real) {
          two_sides<Keys, Key>{keys, twin_keys}.pass(reads_user(count, pass), [&](const auto& from,
                                                                                  const auto& /*unused*/) {
            memory.splits[thread] = gpu::merge_split<Key>(from + runs.begin, runs.middle - runs.begin,
                                                          from + runs.middle, runs.end - runs.middle, taken, compare);
          });
          if (thread < threads - 1) splits[tile] = memory.splits[thread];
        }
        vendor::sync_block();
        if (real && thread > 0 && taken > 0) {
          const index from_left = memory.splits[thread] - memory.splits[thread - 1];
          if (from_left < 0 || from_left > tile_size) vendor::atomic_or(skips + pass, 1);
        }
        vendor::sync_block();
      }
    }
  };

  struct merge_kernel {
    static constexpr int threads = shape::threads;
    static constexpr int resident_blocks = shape::resident_blocks;
    using shared = tile_memory;

    template <class Keys, class Values, class Compare>
    IMPULSE_DEVICE static void run(shared& memory, index count, int pass, Keys keys, Key* twin_keys, Values values,
                                   Value* twin_values, Compare compare, const index* splits,
                                   const std::uint32_t* skips) {
      if (pass >= passes(count)) return;
      const bool from_user = reads_user(count, pass);
      for (index tile = vendor::block_index(); tile * tile_size < count; tile += vendor::block_count()) {
        const run_pair runs(tile, pass, count);
        const index start = tile * tile_size;
        const int size = static_cast<int>(lesser<index>(count - start, tile_size));
        index left = start;
        index right = start;
        int from_left = size;
        if (skips[pass] == 0) {
          left = runs.begin + splits[tile];
          right = runs.middle + (start - left);
          from_left = static_cast<int>((start + size == runs.end ? runs.middle : runs.begin + splits[tile + 1]) - left);
        }
        const auto source = [=](int at) { return (at < from_left ? left : right - from_left) + at; };

        two_sides<Keys, Key>{keys, twin_keys}.pass(from_user, [&](const auto& from, const auto& /*unused*/) {
          room<Key> held[items];
          IMPULSE_UNROLL
          for (int i = 0; i < items; ++i) {
            if (const int at = vendor::thread_index() + i * threads; at < size) held[i].set(from[source(at)]);
          }
          IMPULSE_UNROLL
          for (int i = 0; i < items; ++i) {
            if (const int at = vendor::thread_index() + i * threads; at < size)
              memory.keys.items[at].set(held[i].value);
          }
        });
        vendor::sync_block();
        merge_in_tile(memory, 0, from_left, size, false, compare);
        two_sides<Keys, Key>{keys, twin_keys}.pass(
            from_user, [&](const auto& /*unused*/, const auto& to) { memory.keys.store(to + start, size); });
        if constexpr (has_values) {
          two_sides<Values, Value>{values, twin_values}.pass(from_user, [&](const auto& from, const auto& to) {
            move_values(memory, size, [&](int at) -> Value { return from[source(at)]; }, to + start);
          });
        }
        vendor::sync_block();
      }
    }
  };
};

/// Finishes a sort whose runs of `tile_size << first_pass` items are in order already, unless that is the first pass.
/// The twins have room for the bound, if it is more than a tile.
template <class Keys, class Values, class Compare, class Key, class Value>
void merge_runs(context& call, const Keys& keys, const Values& values, const late_count& count, const Compare& compare,
                int first_pass, Key* twin_keys, Value* twin_values) {
  using sorter = merge_sorter<Key, Value, carried<Values>::bytes>;
  const int passes = sorter::passes(bound(count));
  const index tiles = divide_up<index>(bound(count), sorter::tile_size);
  auto* const splits = call.scratch<index>(passes > 0 ? tiles : 0);
  auto* const skips = call.scratch<std::uint32_t>(passes);

  const index blocks = balanced_grid(count, tiles);
  launch<typename sorter::tile_kernel>(call, blocks, count, first_pass, keys, twin_keys, values, twin_values, compare,
                                       skips);
  for (int pass = first_pass; pass < passes; ++pass) {
    using split = typename sorter::split_kernel;
    launch<split>(call, resident_grid<split>(divide_up<index>(tiles, split::threads - 1)), count, pass, keys, twin_keys,
                  compare, splits, skips);
    launch<typename sorter::merge_kernel>(call, blocks, count, pass, keys, twin_keys, values, twin_values, compare,
                                          splits, skips);
  }
}

template <class Keys, class Values, class Compare>
void merge_sort(context& call, const Keys& keys, const Values& values, const late_count& count,
                const Compare& compare) {
  using key = element_t<Keys>;
  using value = typename carried<Values>::type;
  using sorter = merge_sorter<key, value, carried<Values>::bytes>;
  const index twins = sorter::passes(bound(count)) > 0 ? bound(count) : 0;
  key* const twin_keys = call.scratch<key>(twins);
  gpu::merge_runs(call, keys, values, count, compare, 0, twin_keys,
                  call.scratch<value>(sorter::has_values ? twins : 0));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
