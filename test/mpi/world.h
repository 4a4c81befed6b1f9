// Every rank makes the whole input and the whole answer, and compares its own part of that.
#pragma once

#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/mpi.h>
#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>

#include <cstring>
#include <string>
#include <vector>

namespace world {

using support::index;

inline int rank() {
  int own = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &own);
  return own;
}

inline int size() {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  return ranks;
}

inline bool is_last() { return rank() + 1 == size(); }

/// How a sequence is dealt to the ranks.
struct deal {
  std::string name;
  index first = 0;  ///< of this rank's part
  index last = 0;
  index total = 0;

  /// `count_of(rank)` items to each.
  template <class Count>
  deal(std::string called, Count count_of) : name(std::move(called)) {
    for (int each = 0; each < size(); ++each) {
      if (each == rank()) first = total;
      total += count_of(each);
      if (each == rank()) last = total;
    }
  }

  template <class T>
  [[nodiscard]] std::vector<T> part(const std::vector<T>& whole) const {
    return {whole.begin() + first, whole.begin() + last};
  }
};

inline deal evenly(index count) {
  return {"evenly", [=](int /*rank*/) { return count; }};
}

inline deal unevenly(index most) {
  return {"unevenly", [=](int each) { return most / (1 + each * 7 % 5) + each; }};
}

inline std::vector<deal> deals(index most) {
  return {evenly(most),
          unevenly(most),
          {"with every other rank empty", [=](int each) { return each % 2 * (most / 3); }},
          {"with the ends empty", [=](int each) { return each == 0 || each + 1 == size() ? 0 : 17; }},
          {"all on the first rank", [=](int each) { return each == 0 ? most : 0; }},
          {"one to a rank", [](int /*rank*/) { return 1; }},
          {"with nothing at all", [](int /*rank*/) { return 0; }}};
}

template <class T>
std::vector<T> to_host(const impulse::device_vector<T>& items) {
  std::vector<T> copied(items.size());
  impulse::copy(items.begin(), items.end(), copied.begin());
  return copied;
}

/// For types without padding. It tells NaNs and zeros apart, and prints no long vector.
template <class T>
bool same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

/// x -> scale * x + shift, in wrapping arithmetic.
struct affine {
  std::uint32_t scale;
  std::uint32_t shift;

  friend bool operator==(const affine&, const affine&) = default;
};

/// Associative, and far from commutative.
struct then {
  IMPULSE_HOST_DEVICE affine operator()(const affine& f, const affine& g) const {
    return {g.scale * f.scale, g.scale * f.shift + g.shift};
  }
};

inline std::vector<affine> random_maps(index count) {
  return support::tabulate(count, [](index i) {
    const std::uint64_t bits = support::noise(i);
    return affine{static_cast<std::uint32_t>(bits) | 1, static_cast<std::uint32_t>(bits >> 32)};
  });
}

}  // namespace world
