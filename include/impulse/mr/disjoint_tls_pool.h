/// @file
/// A pool for each thread, with a second resource for its books.
#pragma once

#include <impulse/mr/disjoint_pool.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// This thread's pool, which lasts as long as the thread. Its first call must give both resources, or it throws
/// `std::invalid_argument`.
template <class Upstream, class Bookkeeper>
disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>& tls_disjoint_pool(Upstream* upstream = nullptr,
                                                                               Bookkeeper* bookkeeper = nullptr) {
  thread_local disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> pool(upstream, bookkeeper);
  return pool;
}

}  // namespace impulse::inline IMPULSE_BUILD::mr
