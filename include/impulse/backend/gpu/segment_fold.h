// What the segmented reduction and scans do alike with a tile.
#pragma once

#include <impulse/backend/gpu/segment_tile.h>
#include <impulse/backend/number_order.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// What a stretch of elements passes on: the fold of those in its last segment, and whether that began within it.
template <class Accumulator>
struct open_segment {
  Accumulator sum;
  /// Zero or one, so its first byte says it all. It leaves no padding, which would take a register for each byte.
  bits_t<char[lesser<std::size_t>(alignof(Accumulator), 8)]> began;
};

template <class Operator>
struct join_segments {
  Operator& op;

  template <class Accumulator>
  IMPULSE_DEVICE open_segment<Accumulator> operator()(const open_segment<Accumulator>& earlier,
                                                      const open_segment<Accumulator>& later) const {
    if (later.began) return later;
    return {static_cast<Accumulator>(op(earlier.sum, later.sum)), earlier.began};
  }
};

/// A thread's neighbouring items in a tile, and a bit for each that is the head of a segment.
struct own_items {
  int first;
  int last;
  std::uint64_t heads;

  /// The end of those that carry on an earlier thread's segment.
  [[nodiscard]] IMPULSE_DEVICE int first_head() const { return lesser(first + lowest_bit(heads), last); }
};

/// Lives in shared memory.
template <class Accumulator>
struct segment_fold {
  using shape = tuning::chained<sizeof(Accumulator), 1024>;
  using open = open_segment<Accumulator>;
  static constexpr int capacity = shape::threads * shape::most_items;

  tile<Accumulator, capacity, shape::threads> staged;
  segment_tile<capacity, shape::threads> layout;
  block_scan<open, shape::threads> scan;

  /// Reads a tile, and finds its heads while the elements are on their way. Ends in a barrier.
  template <class Input>
  IMPULSE_DEVICE own_items load(const Input& input, const segments& all, index start, int size, int items) {
    staged.load(input + start, size);
    layout.locate(all, start, size);
    layout.each_segment(all, start, size, [&](index /*segment*/, int begin, int /*end*/) {
      if (begin >= 0) layout.mark_head(begin);
    });
    vendor::wait_for_copies();
    vendor::sync_block();
    // What follows from this would otherwise be held in registers from tile to tile, and spill.
    const int first = vendor::opaque(vendor::thread_index()) * items;
    return {first, lesser(first + items, size), layout.heads_from(first)};
  }

  /// Replaces each item by the fold of its segment up to it, as far as this thread has the segment. Then gives each
  /// thread what the threads before it pass on, and what the tile does. Holds a barrier.
  template <class Init, class Operator>
  IMPULSE_DEVICE void fold_items(const own_items& own, int threads, [[maybe_unused]] const Init& init, Operator& op,
                                 fold<open>& before, fold<open>& total) {
    room<open> passed_on;
    if (own.first < own.last) {
      room<Accumulator> sum;
      std::uint64_t heads = own.heads;
      const auto start_from = [&](const Accumulator& item) {
        if constexpr (!std::same_as<Init, none>) {
          if ((heads & 1) != 0) return sum.set(op(static_cast<Accumulator>(init), item));
        }
        sum.set(item);
      };
      start_from(staged[own.first]);
      staged.items[own.first].set(sum.value);
      for (int i = own.first + 1; i < own.last; ++i) {
        heads >>= 1;
        if ((heads & 1) != 0) {
          start_from(staged[i]);
        } else {
          sum.set(op(sum.value, staged[i]));
        }
        staged.items[i].set(sum.value);
      }
      passed_on.set(open{sum.value, own.first_head() < own.last});
    }
    join_segments<Operator> join{op};
    scan.exclusive(passed_on, threads, join, before, total);
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
