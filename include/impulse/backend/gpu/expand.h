#pragma once

#include <impulse/backend/gpu/chain.h>
#include <impulse/backend/gpu/segment_tile.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Each segment's value is put where its head is in the tile, and each element takes that of the nearest head.
template <class T>
struct expand_kernel {
  /// Nothing is read ahead, so smaller tiles do; and a thread can then stand for one word of marks.
  using shape = tuning::chained<larger<std::size_t>(sizeof(T), 8)>;
  static constexpr int threads = shape::threads;
  static constexpr int resident_blocks = shape::resident_blocks;
  static constexpr int capacity = threads * shape::most_items;
  static constexpr int words = segment_tile<capacity, threads>::words;
  static_assert(words <= threads);

  struct shared {
    room<T> values[capacity];
    segment_tile<capacity, threads> layout;
    block_scan<int, threads> scan;
    int head_before[words];
  };

  template <class Values, class Output>
  IMPULSE_DEVICE static void run(shared& memory, segments all, Values values, Output output) {
    const index count = all.last_element();
    const tiling<shape> cut(count);
    for (index tile = vendor::block_index(); tile < cut.tiles; tile += vendor::block_count()) {
      const index start = cut.start_of(tile);
      const int size = cut.size_of(tile);
      memory.layout.locate(all, start, size);
      memory.layout.each_segment(all, start, size, [&](index segment, int begin, int /*end*/) {
        memory.layout.mark_head(larger(begin, 0));
        memory.values[larger(begin, 0)].set(values[segment]);
      });
      vendor::sync_block();
      find_heads_before(memory);
      vendor::sync_block();

      const Output own = output + start;
      for (int i = vendor::thread_index(); i < size; i += threads) {
        const std::uint32_t heads = memory.layout.head_word(i >> 5) & ~0U >> (31 - (i & 31));
        assign(own[i], memory.values[heads != 0 ? last_head(i >> 5, heads) : memory.head_before[i >> 5]].value);
      }
      vendor::sync_block();
    }
  }

 private:
  IMPULSE_DEVICE static int last_head(int word, std::uint32_t heads) {
    return word * 32 + vendor::bit_width(heads) - 1;
  }

  /// For each word of marks but the first, the last head in the words before it.
  IMPULSE_DEVICE static void find_heads_before(shared& memory) {
    const int word = vendor::thread_index();
    const std::uint32_t heads = word < words ? memory.layout.head_word(word) : 0;
    room<int> own;
    own.set(heads != 0 ? last_head(word, heads) : 0);
    fold<int> before;
    fold<int> total;
    const auto later = [](int a, int b) { return larger(a, b); };
    memory.scan.exclusive(own, words, later, before, total);
    if (word < words) memory.head_before[word] = before.sum.value;
  }
};

template <class Values, class Segments, class Output>
void expand_on(context& call, const Values& values, const Segments& all, index most_elements, const Output& output) {
  using kernel = expand_kernel<element_t<Values>>;
  const index tiles = tiling<typename kernel::shape>::most_tiles(most_elements);
  launch<kernel>(call, balanced_grid(late_count{.upper = most_elements}, tiles), all, values, output);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
