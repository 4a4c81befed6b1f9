#include <harness/shapes.h>
#include <rows/ranking.h>

#include <impulse/segmented_sort.h>

namespace bench {
namespace {

/// `length` makes the length of a segment from a random word.
void add_segments(const char* variant, u64 (*length)(u64)) {
  add_ranking("segmented", variant, [=](trial& row) {
    std::vector<int> ends{0};
    while (ends.back() < row.count()) {
      const index end = ends.back() + static_cast<index>(length(mix(ends.size())));
      ends.push_back(static_cast<int>(std::min(end, row.count())));
    }
    const index offset_count = std::ssize(ends);
    int* const offsets = row.scratch<int>(offset_count);
    platform::copy(offsets, ends.data(), ends.size() * sizeof(int));
    u32* const keys = row.in_place(row.input<u32>(shape::uniform));
    row.against(job::segmented_sort{keys, offsets, static_cast<int>(offset_count - 1)});
    return [=](auto policy, auto count) {
      impulse::segmented_sort(policy, keys, keys + count, offsets, offsets + offset_count);
    };
  });
}

/// From a half of `Mean` to one and a half.
template <u64 Mean>
u64 about(u64 word) {
  return Mean / 2 + word % Mean;
}

const registration sorts([] {
  add_segments("1to32", [](u64 word) { return 1 + word % 32; });
  add_segments("256", about<256>);
  add_segments("16K", about<1 << 14>);
  add_segments("1M", about<1 << 20>);
  // Each doubling of the length, up to 2^20, holds about as many keys.
  add_segments("mixed", [](u64 word) { return static_cast<u64>(1 / (fraction(word) + 0x1p-20)); });
});

}  // namespace
}  // namespace bench
