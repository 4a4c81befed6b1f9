// Where a block lays out its keys and values, and the one step that every kernel of the sort is made of: each thread
// holds some keys, finds a place for each, and the block moves keys and values to those places.
#pragma once

#include <impulse/backend/gpu/block.h>
#include <impulse/backend/gpu/sort/tally.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort {

/// Sixteen-bit numbers, two to a register. Every index must be a constant once loops are unrolled.
template <int Count>
struct half_words {
  u32 words[(Count + 1) / 2] = {};

  IMPULSE_DEVICE u32 operator[](int i) const { return i % 2 == 0 ? words[i / 2] & 0xffffU : words[i / 2] >> 16; }
  IMPULSE_DEVICE void set(int i, u32 value) {
    words[i / 2] =
        i % 2 == 0 ? (words[i / 2] & 0xffff0000U) | (value & 0xffffU) : (words[i / 2] & 0xffffU) | value << 16;
  }
};

/// The shared memory of a block.
template <class Key, class Value, class Shape>
struct table {
  static constexpr int threads = Shape::threads;
  static constexpr int capacity = threads * Shape::items;
  static constexpr bool has_values = !std::same_as<Value, none>;

  /// A block counts in 16 bits: either a digit for each thread and warp, or `bins` bins.
  static constexpr int bins = larger(threads * 16, 2 << tuning::log2(capacity - 1));
  static constexpr int counter_words = larger(bins, threads* most_warps<threads>) / 2;

  // While the threads hold the keys, their room is free for other things.
  union {
    Key keys[capacity];
    u32 words[capacity];
  };
  Value values[has_values ? capacity : 1];
  alignas(sizeof(vector)) u32 counters[counter_words + 4];
  tally<threads> sums[3];

  IMPULSE_DEVICE u16& counter(u32 i) {
    using aliased __attribute__((may_alias)) = u16;
    return reinterpret_cast<aliased*>(counters)[i];
  }

  IMPULSE_DEVICE void clear_counters() {
    IMPULSE_UNROLL
    for (int i = 0; i < counter_words / 4; i += threads)
      reinterpret_cast<vector*>(counters)[i + vendor::thread_index()] = {};
  }
};

/// The keys that one thread holds. Each warp has a stretch of the block's keys, in rows of one key a lane, so the order
/// of the keys is by warp, then row, then lane.
template <class Key, class Shape>
struct hand {
  static constexpr int items = Shape::items;
  static constexpr int group = Shape::group;
  static_assert(items % group == 0);

  Key keys[items] = {};
  half_words<items> places;
  int size;               ///< of the whole block
  mutable int first;      ///< the position of this lane's first key
  mutable int warp_size;  ///< the keys of this warp

  IMPULSE_DEVICE explicit hand(int block_size) : size(block_size) {
    const auto groups = divide_up<u32>(static_cast<u32>(size), Shape::threads * group);
    const int stretch = static_cast<int>(groups) * group * vendor::lanes();
    first = warp_index() * stretch + lane_index();
    warp_size = lesser(stretch, size - warp_index() * stretch);
  }

  IMPULSE_DEVICE int position(int row) const { return first + row * vendor::lanes(); }

  /// Past the end, a lane holds a copy of the last key, so that it can compute with the rest and only must not write.
  IMPULSE_DEVICE bool is_real(int row) const { return row * vendor::lanes() < size - first; }
  IMPULSE_DEVICE int source(int row) const { return lesser(position(row), size - 1); }

  /// Calls `work(row)` with the first row of each group that the warp has keys in. The rows of a group overlap their
  /// latencies.
  template <class Work>
  IMPULSE_DEVICE void each_group(Work work) const {
    // Or the compiler keeps each row's position and tests from one step to the next, and spills the keys for them.
    first = vendor::opaque(first);
    warp_size = vendor::opaque(warp_size);
    groups_from<0>(work);
  }

  template <class Work>
  IMPULSE_DEVICE void each_row(Work work) const {
    each_group([&](int from) {
      IMPULSE_UNROLL
      for (int row = from; row < from + group; ++row) work(row);
    });
  }

  /// Takes the keys at `index_of(row)`, and starts their values on the way to the table.
  template <class Table, class Value, class IndexOf>
  IMPULSE_DEVICE void draw(Table& shared, const Key* from_keys, [[maybe_unused]] const Value* from_values,
                           IndexOf index_of) {
    each_row([&](int row) {
      const u32 at = index_of(row);
      keys[row] = from_keys[at];
      if constexpr (Table::has_values)
        vendor::copy_to_shared<sizeof(Value)>(shared.values + position(row), from_values + at);
    });
  }

  /// Moves the keys and the values to their places in the table, and ends with a barrier. No thread may still be using
  /// the room of the keys.
  template <class Table>
  IMPULSE_DEVICE void play(Table& shared) {
    each_row([&](int row) {
      if (is_real(row)) shared.keys[places[row]] = keys[row];
    });
    if constexpr (Table::has_values) {
      vendor::wait_for_copies();  // each thread reads only the values that it copied
      std::remove_reference_t<decltype(shared.values[0])> held[items] = {};
      each_row([&](int row) { held[row] = shared.values[position(row)]; });
      vendor::sync_block();
      each_row([&](int row) {
        if (is_real(row)) shared.values[places[row]] = held[row];
      });
    }
    vendor::sync_block();
  }

  /// Takes the keys back from the table. A barrier must pass before the next `play`.
  template <class Table>
  IMPULSE_DEVICE void pick_up(const Table& shared) {
    // Writing every register tells the compiler that the old keys and places are dead.
    IMPULSE_UNROLL
    for (Key& key : keys) key = {};
    places = {};
    each_row([&](int row) { keys[row] = shared.keys[source(row)]; });
  }

 private:
  template <int Row, class Work>
  IMPULSE_DEVICE void groups_from(Work& work) const {
    if constexpr (Row < items) {
      if (Row * vendor::lanes() >= warp_size) return;
      work(Row);
      groups_from<Row + group>(work);
    }
  }
};

/// Writes the first `size` keys and values of a table from the index `start` on, with each warp on whole cache lines.
template <class Table, class Key, class Value>
IMPULSE_DEVICE void write_out(const Table& shared, int size, Key* keys, [[maybe_unused]] Value* values, u32 start) {
  const auto copy = [&](auto* to, const auto* from) {
    int i = vendor::thread_index() - static_cast<int>(start % 32);
    if (i < 0) i += Table::threads;
    for (; i < size; i += Table::threads) to[i] = from[i];
  };
  copy(keys + start, shared.keys);
  if constexpr (Table::has_values) copy(values + start, shared.values);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu::sample_sort
