// The simulated device, and its source of disorder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace simulated {

inline constexpr int most_threads = 1024;             // in a block
inline constexpr int most_shared_bytes = 227 * 1024;  // likewise
inline constexpr std::size_t memory_bytes = std::size_t{8} << 30;

/// The environment sets each member, as IMPULSE_SIMULATED_ and its name in capitals.
struct settings {
  int lanes = 32;           ///< of a warp: 32 or 64
  int seed = 1;             ///< decides every order, and the garbage in fresh memory
  int multiprocessors = 3;  ///< as reported to the library, which sizes its grids by it
  int resident = 0;         ///< blocks that run at once; zero draws one, two or many for each launch
};

const settings& environment();

/// Ends the process. Nothing can be thrown out of a kernel, or out of a function that a destructor calls.
[[noreturn]] void fail(const std::string& message);

/// SplitMix64, whose streams are unrelated even where their seeds are neighbours.
class dice {
 public:
  explicit dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t word() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  int below(int limit) { return static_cast<int>((word() >> 32) * static_cast<std::uint64_t>(limit) >> 32); }
  bool one_in(int cases) { return below(cases) == 0; }

  /// Fills memory with garbage.
  void poison(void* memory, std::size_t bytes);

 private:
  std::uint64_t state_;
};

}  // namespace simulated
