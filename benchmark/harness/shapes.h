// Each generated element is a pure function of its position, so that the device can make its own data.
#pragma once

#include <harness/platform.h>

#include <cmath>
#include <type_traits>

namespace bench {

/// SplitMix64's output function.
BENCH_HOST_DEVICE inline u64 mix(u64 x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// A digest is the sum of these, so it can be taken in any order.
BENCH_HOST_DEVICE inline u64 digest_term(u64 word, index position) {
  return mix(word + static_cast<u64>(position) * 0xd1342543de82ef95);
}

inline u64 digest_on_host(const u64* words, index count) {
  u64 sum = 0;
  for (index i = 0; i < count; ++i) sum += digest_term(words[i], i);
  return sum;
}

/// Strictly between 0 and 1.
BENCH_HOST_DEVICE inline f64 fraction(u64 word) { return (static_cast<f64>(word >> 12) + 0.5) * 0x1p-52; }

/// Keeps the order of words: an integer takes the top bits, and a float the same place between 0 and 1.
template <class T>
BENCH_HOST_DEVICE T scaled(u64 word) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(static_cast<f64>(word) * 0x1p-64);
  } else {
    return static_cast<T>(word >> (64 - 8 * sizeof(T)));
  }
}

/// Floats are standard. Integers are centred in their type, whose ends are nine deviations away: Box and Muller's
/// formula stays within 8.6.
template <class T>
BENCH_HOST_DEVICE T normal(u64 word) {
  const f64 deviate = std::sqrt(-2 * std::log(fraction(word))) * std::cos(6.283185307179586 * fraction(mix(word)));
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(deviate);
  } else {
    return scaled<T>(static_cast<u64>(0x1p63 * (1 + deviate / 9)));
  }
}

/// Large, but leaving `T` exact for the next 2^20 whole numbers.
template <class T>
BENCH_HOST_DEVICE u64 large_offset() {
  if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? 12'345'678 : 1'234'567'890'123'456;
  } else {
    return scaled<T>(0xab54a98ceb1f0ad2);
  }
}

/// No float is a NaN or -0.0, which libraries order differently.
template <class T>
BENCH_HOST_DEVICE T element(shape distribution, u64 seed, index position, index count) {
  const auto at = static_cast<u64>(position);
  const u64 word = mix(mix(seed) + at);
  switch (distribution) {
    case shape::uniform:
      break;
    case shape::normal:
      return normal<T>(word);
    case shape::narrow:
      return static_cast<T>(large_offset<T>() + word % (1 << 20));
    case shape::zipf:  // a rank whose logarithm is uniform has a frequency of about 1/rank
      return scaled<T>(mix(static_cast<u64>(std::exp2(20 * fraction(word)))));
    case shape::sixteen_values:
      return scaled<T>(mix(word % 16));
    case shape::and_of_three:
      return scaled<T>(word & mix(word) & mix(word + 1));
    case shape::sorted:
    case shape::nearly_sorted: {
      if (distribution == shape::nearly_sorted && mix(word) % 100 == 0) break;
      const u64 step = ~u64{0} / static_cast<u64>(count);
      return scaled<T>(step * at + word % step);
    }
    case shape::summable:  // whole numbers about zero, whose sums are exact in any order: floats compare bit for bit
      return static_cast<T>(static_cast<int>(word % 17) - 8);
    case shape::runs: {  // one run starts at a random place in each 16 elements
      const u64 group = at / 16;
      return static_cast<T>(at % 16 < mix(group) % 16 ? group : group + 1);
    }
    case shape::sixteen_bits:
      return static_cast<T>(word % (1 << 16));
    case shape::rising:  // two such ranges share half of their elements
      return static_cast<T>(2 * at + word % 2);
    case shape::permutation: {  // of a count that is a power of two: each step is a bijection
      const auto mask = static_cast<u64>(count - 1);
      const u64 spread = at * 0x9e3779b97f4a7c15 & mask;
      return static_cast<T>((spread ^ spread >> 7) * 0xd1342543de82ef95 & mask);
    }
  }
  return scaled<T>(word);
}

}  // namespace bench
