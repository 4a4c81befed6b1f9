// The mixes of lengths that the segmented calls are timed on.
#pragma once

#include <harness/shapes.h>
#include <harness/trial.h>

#include <algorithm>

namespace bench {

struct segment_mix {
  const char* name;
  u64 (*length)(u64 random_word);

  /// The offsets of segments that cover `count` elements.
  [[nodiscard]] std::vector<int> offsets(index count) const {
    std::vector<int> ends{0};
    while (ends.back() < count) {
      ends.push_back(static_cast<int>(std::min(ends.back() + static_cast<index>(length(mix(ends.size()))), count)));
    }
    return ends;
  }
};

/// From a half of `Mean` to one and a half.
template <u64 Mean>
u64 about(u64 word) {
  return Mean / 2 + word % Mean;
}

inline constexpr segment_mix segment_mixes[] = {
    {"1to32", [](u64 word) { return 1 + word % 32; }},
    {"256", about<256>},
    {"16K", about<1 << 14>},
    {"1M", about<1 << 20>},
    // Each doubling of the length, up to 2^20, holds about as many keys.
    {"mixed", [](u64 word) { return static_cast<u64>(1 / (fraction(word) + 0x1p-20)); }},
};

inline const int* on_device(trial& row, const std::vector<int>& numbers) {
  int* const copy = row.scratch<int>(std::ssize(numbers));
  platform::copy(copy, numbers.data(), numbers.size() * sizeof(int));
  return copy;
}

}  // namespace bench
