#pragma once

#include <impulse/backend/cpu/chain.h>
#include <impulse/backend/seq/element.h>

#include <cstdint>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// The positions in a tile that pass a test, which is run once for each.
class marks {
 public:
  /// Every position is written down and only some are counted, since a branch on the data would often be mispredicted.
  template <class Test>
  marks(index first, index last, Test test) {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as used
    index found = 0;
    for (index i = first; i < last; ++i) {
      positions_[found] = static_cast<std::uint16_t>(i);
      found += test(i) ? 1 : 0;
    }
    count_ = found;
  }

  [[nodiscard]] index count() const { return count_; }
  index operator[](index i) const { return positions_[i]; }

 private:
  static_assert(tile_items <= UINT16_MAX);

  index count_;
  std::uint16_t positions_[tile_items];
};

/// Copies the marked elements, in order.
template <class Input, class Output>
void gather(Input input, const marks& kept, Output output) {
  for (index i = 0, count = kept.count(); i < count; ++i, ++output) seq::write(output, *(input + kept[i]));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
