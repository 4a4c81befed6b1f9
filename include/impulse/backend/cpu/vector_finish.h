// Finishes the buckets of a sort of bare numbers with Highway's VQSort, in a build that has it.
#pragma once

#include <impulse/backend/seq/radix_sort.h>

#if defined(IMPULSE_USE_HIGHWAY)
#include <hwy/contrib/sort/vqsort.h>

#include <cstring>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

#if defined(IMPULSE_USE_HIGHWAY)

/// VQSort is not stable, which does not show where keys that tie are the same bits.
template <class Order>
struct vector_finish : seq::cached_finish<Order> {
  using key = typename Order::key;
  using bare = seq::rows<key*, none>;
  using seq::cached_finish<Order>::sort;

  static bool sort(bare here, bare there, index count, bool cross)
    requires(sizeof(key) >= 4)
  {
    // NaNs tie but differ, so they are left to the stable passes.
    if (count <= 1 || has_nan(here.keys.first, count))
      return seq::cached_finish<Order>::sort(here, there, count, cross);
    if (cross) seq::move_rows(here, there, count);
    key* const keys = cross ? there.keys.first : here.keys.first;
    flip(keys, count);
    using direction = std::conditional_t<Order::descending, hwy::SortDescending, hwy::SortAscending>;
    hwy::VQSort(reinterpret_cast<integer*>(keys), static_cast<std::size_t>(count), direction{});
    flip(keys, count);
    return true;
  }

 private:
  using bits = typename Order::bits;
  using integer = std::conditional_t<std::is_signed_v<key>, std::make_signed_t<bits>, bits>;

  static bool has_nan([[maybe_unused]] const key* keys, [[maybe_unused]] index count) {
    bits found = 0;
    if constexpr (std::floating_point<key>) {
      for (index i = 0; i < count; ++i) found |= static_cast<bits>(keys[i] != keys[i]);
    }
    return found != 0;
  }

  /// Turns floats into signed integers of the same order, and back. As integers, no instruction can change their bits.
  static void flip([[maybe_unused]] key* keys, [[maybe_unused]] index count) {
    if constexpr (std::floating_point<key>) {
      for (index i = 0; i < count; ++i) {
        bits image = 0;
        std::memcpy(&image, keys + i, sizeof(image));
        image ^= (bits{0} - (image >> (sizeof(bits) * 8 - 1))) >> 1;
        std::memcpy(keys + i, &image, sizeof(image));
      }
    }
  }
};

#else

template <class Order>
struct vector_finish : seq::cached_finish<Order> {};

#endif

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
