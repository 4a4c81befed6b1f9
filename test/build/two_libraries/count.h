#pragma once

#include <impulse/execution_policy.h>
#include <impulse/functional.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/transform_reduce.h>

#include "libraries.h"

// It has external linkage, so Impulse's templates get the same arguments in both libraries. Only their namespace keeps
// the dynamic linker from giving one library the other's code.
struct ran_on_gpu {
  IMPULSE_HOST_DEVICE int operator()(int) const {
#if defined(IMPULSE_DEVICE_PASS)
    return 1;
#else
    return 0;
#endif
  }
};

static int count_on_gpu() {
  const impulse::counting_iterator<int> first(0);
  return impulse::transform_reduce(impulse::par, first, first + items, ran_on_gpu{}, 0, impulse::plus<int>{});
}
