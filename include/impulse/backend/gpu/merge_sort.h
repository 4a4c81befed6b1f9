// The sort for any comparator: blocks sort tiles, and then passes merge pairs of runs until one is left.
//
// A comparator that is no strict weak order can make the splits of a merge disagree. That is checked wherever splits
// meet, and such a merge leaves its items as they are, so none is lost and nothing is read out of bounds.
#pragma once

#include <impulse/backend/gpu/launch.h>
#include <impulse/backend/gpu/merging_tile.h>
#include <impulse/backend/gpu/team_search.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

template <class Values>
struct carried {
  using type = element_t<Values>;
};

template <>
struct carried<none> {
  using type = none;
};

template <class Key, class Value>
struct merge_sorter {
  using held_tile = merging_tile<Key, Value>;
  static constexpr int tile_size = held_tile::capacity;
  static constexpr bool has_values = held_tile::has_values;

  IMPULSE_HOST_DEVICE static int passes(index count) {
    int needed = 0;
    while ((index{tile_size} << needed) < count) ++needed;
    return needed;
  }

  /// The passes alternate so that the last one ends in the user's range.
  IMPULSE_DEVICE static bool reads_twin(index count, int pass) { return larger(passes(count) - pass, 0) % 2 == 1; }

  /// The two runs that a pass merges into a tile.
  struct run_pair {
    index begin, middle, end;

    IMPULSE_DEVICE run_pair(index tile, int pass, index count)
        : begin((tile >> (pass + 1) << (pass + 1)) * tile_size),
          middle(lesser(begin + (index{tile_size} << pass), count)),
          end(lesser(middle + (index{tile_size} << pass), count)) {}
  };

  /// Leaves sorted tiles on the side that the first pass reads. If that is not pass zero, they only change sides.
  struct tile_kernel {
    using shared = held_tile;
    static constexpr int threads = shared::threads;
    static constexpr int resident_blocks = shared::shape::resident_blocks;

    template <class Keys, class Values, class Compare>
    IMPULSE_DEVICE static void run(shared& held, index count, int first_pass, Keys keys, Key* twin_keys,
                                   [[maybe_unused]] Values values, [[maybe_unused]] Value* twin_values, Compare compare,
                                   std::uint64_t* skips) {
      const int thread = vendor::thread_index();
      if (vendor::block_index() == 0 && thread < passes(count)) skips[thread] = 0;
      const bool to_twin = reads_twin(count, first_pass);
      if (first_pass > 0 && !to_twin) return;
      for (index start = index{vendor::block_index()} * tile_size; start < count;
           start += index{vendor::block_count()} * tile_size) {
        const int size = static_cast<int>(lesser<index>(count - start, tile_size));
        held.load(size, [from = keys + start](int place) -> Key { return from[place]; });
        vendor::sync_block();
        if (first_pass == 0) {
          held.sort_own_keys(size, 0, compare);
          vendor::sync_block();
          constexpr int items = shared::items;
          for (int run = 1; run * items < size; run *= 2) {
            const int begin = (thread & -2 * run) * items;
            held.merge(begin, begin + run * items, lesser(begin + 2 * run * items, size), compare);
          }
        }
        (mirrored<Keys, Key>{keys, twin_keys} + start).visit(to_twin, [&](const auto& to) {
          held.keys.store(to, size);
        });
        if constexpr (has_values) {
          const auto to = mirrored<Values, Value>{values, twin_values} + start;
          held.move_values(
              size, [&](int place) -> Value { return to.user[place]; },
              [&](int place, const Value& value) { to.write(to_twin, place, value); });
        }
        vendor::sync_block();
      }
    }
  };

  /// Finds where in its left run each tile of a pass starts. Blocks overlap by one tile, to check every pair of
  /// neighbours. `skips[pass]` ends up zero only if no splits cross, and the overlapping blocks agree.
  struct split_kernel {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 4;
    struct shared {
      index splits[threads];
    };

    IMPULSE_HOST_DEVICE static int lanes_for(index count) {
      return team_search::for_tiles(divide_up<index>(count, tile_size)).lanes;
    }

    template <class Keys, class Compare>
    IMPULSE_DEVICE static void run(shared& memory, index count, int pass, Keys keys, Key* twin_keys, Compare compare,
                                   index* splits, std::uint64_t* skips) {
      if (pass >= passes(count)) return;
      const int lanes = lanes_for(count);
      const int team = vendor::thread_index() / lanes;
      const int stride = threads / lanes - 1;
      for (index first = index{vendor::block_index()} * stride; first * tile_size < count;
           first += index{vendor::block_count()} * stride) {
        const index tile = first + team;
        const bool real = tile * tile_size < count;
        const run_pair runs(real ? tile : 0, pass, count);
        const index taken = real ? tile * tile_size - runs.begin : 0;
        index split = 0;
        mirrored<Keys, Key>{keys, twin_keys}.visit(reads_twin(count, pass), [&]<class From>(const From& from) {
          const run_order<From, From, Compare> order{from + runs.begin, from + runs.middle, compare};
          split = detail::merge_path<index>(order, {runs.middle - runs.begin, runs.end - runs.middle}, taken,
                                            team_search{lanes});
        });

        const bool leads = real && vendor::thread_index() == team * lanes;
        if (leads) memory.splits[team] = split;
        if (leads && team < stride) splits[tile] = split;
        if (leads && taken > 0 && team % stride == 0) {
          vendor::atomic_add(skips + pass, team == 0 ? fingerprint(tile, split) : 0 - fingerprint(tile, split));
        }
        vendor::sync_block();
        if (leads && team > 0 && taken > 0) {
          const index from_left = split - memory.splits[team - 1];
          if (from_left < 0 || from_left > tile_size) vendor::atomic_add(skips + pass, 1);
        }
        vendor::sync_block();
      }
    }
  };

  struct merge_kernel {
    using shared = held_tile;
    static constexpr int threads = shared::threads;
    static constexpr int resident_blocks = shared::shape::resident_blocks;

    template <class Keys, class Values, class Compare>
    IMPULSE_DEVICE static void run(shared& held, index count, int pass, Keys keys, Key* twin_keys, Values values,
                                   Value* twin_values, Compare compare, const index* splits,
                                   const std::uint64_t* skips) {
      if (index{tile_size} << pass >= count) return;
      for (index tile = vendor::block_index(); tile * tile_size < count; tile += vendor::block_count()) {
        const run_pair runs(tile, pass, count);
        const index start = tile * tile_size;
        const int size = static_cast<int>(lesser<index>(count - start, tile_size));
        const index left = runs.begin + splits[tile];
        const index left_end = start + size == runs.end ? runs.middle : runs.begin + splits[tile + 1];
        merge_job job{start,
                      left,
                      runs.middle + (start - left),
                      static_cast<int>(left_end - left),
                      size,
                      reads_twin(count, pass)};
        if (skips[pass] != 0) job = {start, start, start, size, size, job.from_twin};
        held.carry_out(job, mirrored<Keys, Key>{keys, twin_keys}, mirrored<Values, Value>{values, twin_values},
                       compare);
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
  using sorter = merge_sorter<Key, Value>;
  using split = typename sorter::split_kernel;
  const int passes = sorter::passes(bound(count));
  const index tiles = divide_up<index>(bound(count), sorter::tile_size);
  auto* const splits = call.scratch<index>(passes > 0 ? tiles : 0);
  auto* const skips = call.scratch<std::uint64_t>(passes);

  const index blocks = balanced_grid(count, tiles);
  const index split_blocks =
      resident_grid<split>(divide_up<index>(tiles, split::threads / split::lanes_for(count.lower) - 1));
  launch<typename sorter::tile_kernel>(call, blocks, count, first_pass, keys, twin_keys, values, twin_values, compare,
                                       skips);
  for (int pass = first_pass; pass < passes; ++pass) {
    launch<split>(call, split_blocks, count, pass, keys, twin_keys, compare, splits, skips);
    launch<typename sorter::merge_kernel>(call, blocks, count, pass, keys, twin_keys, values, twin_values, compare,
                                          splits, skips);
  }
}

template <class Keys, class Values, class Compare>
void merge_sort(context& call, const Keys& keys, const Values& values, const late_count& count,
                const Compare& compare) {
  using key = element_t<Keys>;
  using value = typename carried<Values>::type;
  using sorter = merge_sorter<key, value>;
  const index twins = sorter::passes(bound(count)) > 0 ? bound(count) : 0;
  key* const twin_keys = call.scratch<key>(twins);
  gpu::merge_runs(call, keys, values, count, compare, 0, twin_keys,
                  call.scratch<value>(sorter::has_values ? twins : 0));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
