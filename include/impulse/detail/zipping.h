#pragma once

#include <impulse/iterator/zip_iterator.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// For `compose` (backend/late.h).
struct zipping {
  IMPULSE_EITHER_SIDE
  template <class... Iterators>
  IMPULSE_HOST_DEVICE auto operator()(const Iterators&... iterators) const {
    return impulse::make_zip_iterator(iterators...);
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
