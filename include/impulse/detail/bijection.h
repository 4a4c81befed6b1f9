// A pseudo-random permutation that any thread can evaluate at any place: the VariablePhilox cipher of Mitchell, Stokes,
// Frank and Holmes. Its constants and its width are those that give Thrust's permutations.
#pragma once

#include <impulse/detail/config.h>

#include <cstdint>

namespace impulse::inline IMPULSE_BUILD::detail {

struct round_keys {
  static constexpr int rounds = 24;

  std::uint32_t words[rounds];
};

IMPULSE_EITHER_SIDE
template <class Generator>
IMPULSE_HOST_DEVICE round_keys draw_keys(Generator& generator) {
  round_keys keys{};
  for (std::uint32_t& word : keys.words) word = static_cast<std::uint32_t>(generator());
  return keys;
}

/// How wide a cipher must be to cover `count` places. One of fewer than four bits mixes badly.
IMPULSE_HOST_DEVICE inline int cipher_width(index count) {
  int bits = 4;
  while (index{1} << bits < count) ++bits;
  return bits;
}

/// The image of `place` under a permutation of the integers of `bits` bits.
IMPULSE_HOST_DEVICE inline index encipher(index place, int bits, const round_keys& keys) {
  // Of an odd width the low half has one bit more. That bit cannot join the high half, so it goes round to the bottom.
  const int odd = bits & 1;
  const int high_bits = bits / 2;
  const int low_width = high_bits + odd;
  const auto high_mask = static_cast<std::uint32_t>((index{1} << high_bits) - 1);
  const auto low_mask = static_cast<std::uint32_t>((index{1} << low_width) - 1);

  auto high = static_cast<std::uint32_t>(place >> low_width);
  auto low = static_cast<std::uint32_t>(place) & low_mask;
  IMPULSE_UNROLL
  for (int round = 0; round < round_keys::rounds; ++round) {
    const std::uint64_t product = std::uint64_t{0xD2B74407B1CE6E93} * high;
    const std::uint32_t odd_bit = low >> high_bits;
    high = (static_cast<std::uint32_t>(product >> 32) ^ keys.words[round] ^ low) & high_mask;
    low = (static_cast<std::uint32_t>(product) << odd | odd_bit) & low_mask;
  }
  return index{high} << low_width | low;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
