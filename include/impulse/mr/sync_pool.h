/// @file
/// A pool that threads can share.
#pragma once

#include <impulse/mr/pool.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// An `unsynchronized_pool_resource` behind a mutex.
template <class Upstream>
class synchronized_pool_resource final : public detail::block_pool<Upstream, new_delete_resource, std::mutex> {
 public:
  using synchronized_pool_resource::block_pool::block_pool;
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
