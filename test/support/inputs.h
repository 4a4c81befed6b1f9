// Sizes, seeded values and awkward element types.
#pragma once

#include <support/guarded.h>

#include <array>
#include <bit>
#include <cstdint>
#include <ostream>
#include <vector>

#if defined(IMPULSE_CUDA) || defined(IMPULSE_HIP)
#define SUPPORT_REAL_GPU 1
#define SUPPORT_DEVICE_LAMBDA __device__
#else
#define SUPPORT_DEVICE_LAMBDA
#endif

namespace support {

/// Enough to fill the back end: thousands of tiles in flight on a GPU, and work for every thread of a CPU.
#if defined(SUPPORT_REAL_GPU)
inline constexpr index many = 6'000'011;
#elif defined(IMPULSE_GPU)
inline constexpr index many = 100'003;
#else
inline constexpr index many = 300'007;
#endif

/// More than a 32-bit integer can count.
inline constexpr index beyond_int = (index{1} << 31) + 5;
inline constexpr index beyond_unsigned = (index{1} << 32) + 5;

/// A length, and how many elements past an aligned address the range starts.
struct shape {
  index count;
  index shift;

  friend std::ostream& operator<<(std::ostream& out, shape given) {
    return out << given.count << " elements, shifted by " << given.shift;
  }
};

/// Lengths on both sides of the edges that a warp, a block or a tile can have, and misaligned starts.
inline std::vector<shape> shapes(index longest = many) {
  std::vector<shape> all;
  for (const index edge : {1, 32, 64, 256, 1024, 2048, 3840, 4096, 6144, 8192}) {
    for (const index count : {edge - 1, edge, edge + 1}) all.push_back({count, 0});
  }
  for (const index count : {1, 33, 4097, 16'385}) all.push_back({count, 1});
  all.insert(all.end(), {{7, 3}, {32'768, 2}, {65'537, 3}});
  if (many > 100'003) all.insert(all.end(), {{100'003, 0}, {many - 1, 1}});
  std::erase_if(all, [&](shape given) { return given.count >= longest; });
  all.push_back({longest, 0});
  return all;
}

/// A few of them, for what is costly or cannot depend much on the length.
inline std::vector<shape> few_shapes(index longest = 20'011) {
  return {{0, 0}, {1, 0}, {33, 1}, {4097, 0}, {longest, 1}};
}

/// Well-mixed bits that depend on nothing but their arguments.
IMPULSE_HOST_DEVICE inline std::uint64_t noise(index position, std::uint64_t seed = 0) {
  std::uint64_t bits = static_cast<std::uint64_t>(position) + (seed + 1) * 0x9E3779B97F4A7C15U;
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31)) * 0xD6E8FEB86659FD93U;
  return bits ^ (bits >> 32);
}

/// `function(0)`, `function(1)` and so on.
template <class Function>
auto tabulate(index count, Function function) {
  std::vector<decltype(function(index{}))> values;
  values.reserve(static_cast<std::size_t>(count));
  for (index i = 0; i < count; ++i) values.push_back(function(i));
  return values;
}

template <class T, class Function>
auto mapped(const std::vector<T>& values, Function function) {
  return tabulate(std::ssize(values), [&](index i) { return function(values[static_cast<std::size_t>(i)]); });
}

inline std::vector<int> iota(index count) {
  return tabulate(count, [](index i) { return static_cast<int>(i); });
}

/// Integers from `least` to `most`, both included.
inline std::vector<int> random_ints(index count, int least, int most, std::uint64_t seed = 0) {
  const auto choices = static_cast<std::uint64_t>(most - least) + 1;
  return tabulate(count, [&](index i) { return least + static_cast<int>(noise(i, seed) % choices); });
}

/// Floats in ±1, whose sum depends on the order of the additions.
inline std::vector<float> random_floats(index count, std::uint64_t seed = 0) {
  return mapped(random_ints(count, -9'999'991, 9'999'991, seed), [](int n) { return static_cast<float>(n) / 1e7F; });
}

/// Elements in which every bit is random: floats include NaNs and subnormals.
template <class T>
std::vector<T> random_bits(index count, std::uint64_t seed = 0) {
  std::vector<T> values(static_cast<std::size_t>(count));
  auto* const bytes = reinterpret_cast<unsigned char*>(values.data());
  const std::size_t size = values.size() * sizeof(T);
  for (std::size_t at = 0; at < size; at += 8) {
    const std::uint64_t bits = noise(static_cast<index>(at), seed);
    std::memcpy(bytes + at, &bits, std::min<std::size_t>(8, size - at));
  }
  return values;
}

/// Adds part by part, and is ordered by a few bits only, so that a sort meets ties that it can tell apart.
template <class Part, std::size_t Parts, std::size_t Alignment = alignof(Part)>
struct alignas(Alignment) record {
  Part parts[Parts];

  IMPULSE_HOST_DEVICE friend record operator+(const record& a, const record& b) {
    record sum;
    for (std::size_t i = 0; i < Parts; ++i) sum.parts[i] = static_cast<Part>(a.parts[i] + b.parts[i]);
    return sum;
  }

  IMPULSE_HOST_DEVICE friend bool operator<(const record& a, const record& b) {
    return a.parts[Parts - 1] % 128 < b.parts[Parts - 1] % 128;
  }
};

using three_bytes = record<std::uint8_t, 3>;
using half_kilobyte = record<std::uint64_t, 64>;
using cache_line = record<std::uint64_t, 8, 64>;

struct is_even {
  IMPULSE_HOST_DEVICE bool operator()(int number) const { return number % 2 == 0; }
};

}  // namespace support
