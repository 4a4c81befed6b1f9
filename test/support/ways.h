// The ways to run an algorithm that reach different code, so that one test body covers them all.
#pragma once

#include <impulse/deferred.h>
#include <support/guarded.h>

#include <tuple>

namespace support {

/// The host knows the length. On a GPU this may be the vendor's algorithm.
struct blocking {
  static constexpr impulse::par_t policy{};
  static constexpr memory where = memory::device;

  template <class Iterator>
  static Iterator end(Iterator first, index count) {
    return first + count;
  }
};

/// Only the device knows the length, and its bound reaches past the array.
struct deferring {
  static constexpr impulse::par_nosync_t policy{};
  static constexpr memory where = memory::device;

  template <class Iterator>
  static impulse::deferred<Iterator> end(Iterator first, index count) {
    return first + impulse::at_most(policy, count, count + count / 2 + 5000);
  }
};

struct serial : blocking {
  static constexpr impulse::seq_t policy{};
  static constexpr memory where = memory::host;
};

/// `seq` is the same code in every build, so the slow compilers are spared it.
#if defined(IMPULSE_GPU)
using ways = std::tuple<blocking, deferring>;
#else
using ways = std::tuple<blocking, deferring, serial>;
#endif

/// An array in the memory that a way works on.
template <class T, class Way>
using array_for = guarded<T, Way::where>;

/// A result's value, whether or not it is deferred.
template <class T>
auto value_of(const T& result) {
  if constexpr (requires { result.ready(); }) {
    return result.get();
  } else {
    return result;
  }
}

}  // namespace support
