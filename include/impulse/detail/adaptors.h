// Makers of iterators, for `compose` (backend/late.h).
#pragma once

#include <impulse/backend/late.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/transform_iterator.h>

namespace impulse::inline IMPULSE_BUILD::detail {

struct repeating {
  IMPULSE_EITHER_SIDE
  template <class T>
  IMPULSE_HOST_DEVICE auto operator()(const T& value) const {
    return impulse::make_constant_iterator(value);
  }
};

struct transforming {
  IMPULSE_EITHER_SIDE
  template <class Iterator, class Function>
  IMPULSE_HOST_DEVICE auto operator()(const Iterator& base, const Function& function) const {
    return impulse::make_transform_iterator(base, function);
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
