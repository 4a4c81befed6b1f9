/// @file
/// A pool for each thread.
#pragma once

#include <impulse/mr/pool.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// This thread's pool, which lasts as long as the thread. Its first call must give the upstream resource, or it throws
/// `std::invalid_argument`. The second type is unused, and is there because Thrust's callers name one.
template <class Upstream, class Unused = void>
unsynchronized_pool_resource<Upstream>& tls_pool(Upstream* upstream = nullptr) {
  thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
  return pool;
}

}  // namespace impulse::inline IMPULSE_BUILD::mr
