/// @file
/// A pool that threads can share, with a second resource for its books.
#pragma once

#include <impulse/mr/disjoint_pool.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// A `disjoint_unsynchronized_pool_resource` behind a mutex.
template <class Upstream, class Bookkeeper>
class disjoint_synchronized_pool_resource final : public detail::block_pool<Upstream, Bookkeeper, std::mutex> {
 public:
  using disjoint_synchronized_pool_resource::block_pool::block_pool;
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
