// The sorts that a peer may offer to do, each on `trial::count()` elements.
#pragma once

#include <harness/trial.h>

namespace bench::job {

template <class Key>
struct sort {
  Key* keys;
};

template <class Key>
struct sort_by_key {
  Key* keys;
  u32* values;
};

/// Ascending, but no library can tell, so none can take a radix sort.
struct opaque_less {
  BENCH_HOST_DEVICE bool operator()(u32 a, u32 b) const { return a < b; }
};

struct comparator_sort {
  u32* keys;
};

}  // namespace bench::job
