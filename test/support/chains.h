// What the tests of random chains share. A chain depends on nothing but its seed and the program's catalogue.
#pragma once

#include <impulse/plan.h>

#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>

#include <cstdlib>
#include <initializer_list>
#include <string>

namespace support {

class chance {
 public:
  explicit chance(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return noise(drawn_++, seed_); }

  /// From zero to one less than `choices`.
  int below(index choices) { return static_cast<int>(bits() % static_cast<std::uint64_t>(choices)); }

  int among(std::initializer_list<int> choices) { return choices.begin()[below(std::ssize(choices))]; }

  /// Mostly within one of a multiple of a power of two, as the edge of every warp, block and tile is.
  index length(index longest) {
    const index unit = index{1} << among({0, 0, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 12});
    const index edge = unit * (1 + below(below(2) == 0 ? 4 : 32));
    const index chosen = below(8) == 0 ? below(edge + 1) : edge - 1 + below(3);
    return chosen <= longest ? chosen : length(longest);
  }

 private:
  std::uint64_t seed_;
  index drawn_ = 0;
};

inline std::uint64_t number_from_environment(const char* name, std::uint64_t otherwise) {
  const char* const text = std::getenv(name);
  if (text == nullptr) return otherwise;
  INFO(name << " must be a whole number, and is '" << text << '\'');
  const std::string digits = text;
  REQUIRE((!digits.empty() && digits.size() < 19 && digits.find_first_not_of("0123456789") == std::string::npos));
  return std::stoull(digits);
}

/// Calls `check(chance&)` for `usual` seeds from zero, or for IMPULSE_CHAINS of them from IMPULSE_FIRST_CHAIN.
template <class Check>
void for_each_chain(std::uint64_t usual, Check check) {
  const std::uint64_t first = number_from_environment("IMPULSE_FIRST_CHAIN", 0);
  const std::uint64_t count = number_from_environment("IMPULSE_CHAINS", usual);
  REQUIRE(count > 0);
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    INFO("to run this chain alone: IMPULSE_FIRST_CHAIN=" << seed << " IMPULSE_CHAINS=1");
    chance dice(seed);
    check(dice);
  }
}

}  // namespace support
