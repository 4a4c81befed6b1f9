// What the algorithms that only look at a range share: how they call a predicate, and how they hand back a count.
#pragma once

#include <impulse/detail/adaptors.h>
#include <impulse/functional/function_objects.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Makes a `Made<Parts...>` of its parts, for `compose`.
template <template <class...> class Made>
struct making {
  IMPULSE_EITHER_SIDE
  template <class... Parts>
  IMPULSE_HOST_DEVICE Made<Parts...> operator()(const Parts&... parts) const {
    return {parts...};
  }
};

/// The element at a position. The user's callables are written for elements, not for the proxies of device memory.
IMPULSE_EITHER_SIDE
template <class At>
IMPULSE_HOST_DEVICE decltype(auto) element_at(const At& at) {
  if constexpr (reaches_device<At>) {
    iterator_value_t<At> value = *at;
    return value;
  } else {
    return *at;
  }
}

// Mixing the types of the elements and of the predicate is the caller's choice.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
/// The elements go as lvalues, so that a predicate may take them by any kind of reference.
IMPULSE_EITHER_SIDE
template <class Predicate, class... Elements>
IMPULSE_HOST_DEVICE bool satisfy(Predicate& predicate, Elements&&... elements) {
  return static_cast<bool>(predicate(elements...));
}
#pragma GCC diagnostic pop

/// Whether the elements at these positions satisfy a predicate.
IMPULSE_EITHER_SIDE
template <class Predicate, class... At>
IMPULSE_HOST_DEVICE bool holds_at(Predicate& predicate, const At&... at) {
  return detail::satisfy(predicate, detail::element_at(at)...);
}

/// The predicate `equal(element, value)`.
template <class T, class Equal>
struct equals {
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE equals(const T& wanted, const Equal& same) : value(wanted), equal(same) {}

  // Left implicit, these would make nvcc warn about a value that only the host can copy, such as a string.
  IMPULSE_EITHER_SIDE
  equals(const equals&) = default;
  IMPULSE_EITHER_SIDE
  ~equals() = default;

  T value;
  Equal equal;

  IMPULSE_EITHER_SIDE
  template <class Element>
  IMPULSE_HOST_DEVICE bool operator()(Element&& element) {
    return detail::satisfy(equal, element, value);
  }
};

/// An `index` that a primitive returned, as a count: one that is late gets a bound.
IMPULSE_EITHER_SIDE
template <class Result>
IMPULSE_HOST_DEVICE auto bounded(const Result& result, [[maybe_unused]] index most) {
  if constexpr (late<Result>) {
    return detail::count_in(result.cell, most);
  } else {
    return result;
  }
}

/// The member `at` of what a primitive returned, as a count. It must come first, where the host looks for a result.
IMPULSE_EITHER_SIDE
template <class Result>
IMPULSE_HOST_DEVICE auto place_in(const Result& result, [[maybe_unused]] index most) {
  if constexpr (late<Result>) {
    return detail::count_in(&result.cell->at, most);
  } else {
    return result.at;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
