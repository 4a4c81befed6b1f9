// `min` and `max` of values, for host and device code. <impulse/extrema.h> is the public header.
#pragma once

#include <impulse/functional/function_objects.h>

#include <initializer_list>

namespace impulse::inline IMPULSE_BUILD {

/// The lesser of two values, or `a` if they tie.
IMPULSE_EITHER_SIDE
template <class T, class Compare = less<>>
IMPULSE_HOST_DEVICE constexpr const T& min(const T& a, const T& b, Compare compare = Compare()) {
  return compare(b, a) ? b : a;
}

/// The first least of one or more values.
IMPULSE_EITHER_SIDE
template <class T, class Compare = less<>>
IMPULSE_HOST_DEVICE constexpr T min(std::initializer_list<T> values, Compare compare = Compare()) {
  const T* least = values.begin();
  for (const T* at = least + 1; at < values.end(); ++at) {
    if (compare(*at, *least)) least = at;
  }
  return *least;
}

/// The greater of two values, or `a` if they tie.
IMPULSE_EITHER_SIDE
template <class T, class Compare = less<>>
IMPULSE_HOST_DEVICE constexpr const T& max(const T& a, const T& b, Compare compare = Compare()) {
  return compare(a, b) ? b : a;
}

/// The first greatest of one or more values.
IMPULSE_EITHER_SIDE
template <class T, class Compare = less<>>
IMPULSE_HOST_DEVICE constexpr T max(std::initializer_list<T> values, Compare compare = Compare()) {
  const T* greatest = values.begin();
  for (const T* at = greatest + 1; at < values.end(); ++at) {
    if (compare(*greatest, *at)) greatest = at;
  }
  return *greatest;
}

}  // namespace impulse::inline IMPULSE_BUILD
