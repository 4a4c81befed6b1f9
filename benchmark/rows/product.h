#pragma once

#include <harness/platform.h>

#include <impulse/iterator/zip_iterator.h>

namespace bench {

/// Of an element of a zip.
struct product {
  BENCH_HOST_DEVICE f64 operator()(const impulse::tuple<f64, f64>& pair) const {
    return impulse::get<0>(pair) * impulse::get<1>(pair);
  }
};

}  // namespace bench
