// The positions in a tile that pass a test, which is run once for each.
#pragma once

#include <impulse/backend/cpu/chain.h>
#include <impulse/backend/seq/element.h>

#include <bit>
#include <cstdint>
#include <cstring>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// A bit for each position. Nothing branches on a single result, since that would often be mispredicted.
class verdicts {
 public:
  /// The tests of a word fill bytes, in a loop that compilers vectorise, and a multiplication gathers eight at a time.
  template <class Test>
  verdicts(index size, Test test) : size_(size) {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as used
    for (index first = 0; first < size; first += word_bits) {
      std::uint8_t passed[word_bits] = {};
      if (first + word_bits <= size) {
        for (index i = 0; i < word_bits; ++i) passed[i] = test(first + i) ? 1 : 0;
      } else {
        for (index i = 0; first + i < size; ++i) passed[i] = test(first + i) ? 1 : 0;
      }
      std::uint64_t word = 0;
      std::uint64_t sums = 0;
      for (index i = 0; i < word_bits; i += 8) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, passed + i, sizeof bytes);
        word |= (bytes * 0x0102'0408'1020'4080 >> 56) << i;
        sums += bytes;
      }
      words_[first / word_bits] = word;
      counts_[first / word_bits] = static_cast<std::uint8_t>(sums * 0x0101'0101'0101'0101 >> 56);
      count_ += counts_[first / word_bits];
    }
  }

  /// How many passed.
  [[nodiscard]] index count() const { return count_; }

  /// Calls `visit(position)` in order, on those whose verdict is `Passed`.
  template <bool Passed, class Visit>
  void each(Visit visit) const {
    for (index first = 0, size = size_; first < size; first += word_bits) {
      std::uint64_t word = Passed ? words_[first / word_bits] : ~words_[first / word_bits];
      // The processor learns sooner from a count than from the bits where the loop ends.
      const index count =
          Passed ? counts_[first / word_bits] : lesser(size - first, word_bits) - counts_[first / word_bits];
      if (count == word_bits) {
        for (index i = 0; i < word_bits; ++i) visit(first + i);
      } else {
        for (index i = 0; i < count; ++i, word &= word - 1) visit(first + __builtin_ctzll(word));
      }
    }
  }

  /// Copies those elements. The output may be the input.
  template <bool Passed, class Input, class Output>
  void copy(Input input, Output output) const {
    each<Passed>([input, output](index position) mutable {
      seq::write(output, *(input + position));
      ++output;
    });
  }

 private:
  static constexpr index word_bits = 64;
  static_assert(tile_items % word_bits == 0 && std::endian::native == std::endian::little);

  index size_;
  index count_ = 0;
  std::uint64_t words_[tile_items / word_bits];
  std::uint8_t counts_[tile_items / word_bits];
};

/// The elements of the tile at `first` that are not `equal` to the one before.
template <class Keys, class Equal>
verdicts heads_of_runs(Keys keys, index first, index size, Equal equal) {
  const auto differs = [&equal, tile = keys + first](index i) { return !equal(*(tile + (i - 1)), *(tile + i)); };
  if (first > 0) return {size, differs};
  return {size, [&](index i) { return i == 0 || differs(i); }};
}

/// The positions that passed, as a list.
class marks {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): filled as far as used
  explicit marks(const verdicts& tested) : count_(tested.count()) {
    tested.each<true>([end = positions_](index position) mutable { *end++ = static_cast<std::uint16_t>(position); });
  }

  [[nodiscard]] index count() const { return count_; }
  index operator[](index i) const { return positions_[i]; }

 private:
  static_assert(tile_items <= UINT16_MAX);

  index count_;
  std::uint16_t positions_[tile_items];
};

template <class Input, class Output>
concept may_coincide = std::same_as<Input, Output> ||
                       (std::is_pointer_v<Output> && std::same_as<Input, const std::remove_pointer_t<Output>*>);

/// Whether an output starts where an input does, as far as their types show it.
template <class Input, class Output>
bool starts_together([[maybe_unused]] const Input& input, [[maybe_unused]] const Output& output) {
  if constexpr (may_coincide<Input, Output>) {
    return input == output;
  } else {
    return false;
  }
}

/// Copies the marked elements, in order.
template <class Input, class Output>
void gather(Input input, const marks& kept, Output output) {
  for (index i = 0, count = kept.count(); i < count; ++i, ++output) seq::write(output, *(input + kept[i]));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
