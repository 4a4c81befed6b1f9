/// @file
/// A pool for one thread.
#pragma once

#include <impulse/detail/block_pool.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// Keeps the blocks that it gets back and lends them again, so that most requests never reach `Upstream`. It is made
/// from `(upstream, options)`, which default to the global resource and `pool_options{}`; options that contradict each
/// other throw `std::invalid_argument`. `release()` and the destructor give all its memory back. It knows no stream,
/// and one thread at a time may use it.
template <class Upstream>
class unsynchronized_pool_resource final : public detail::block_pool<Upstream, new_delete_resource, detail::no_mutex> {
 public:
  using unsynchronized_pool_resource::block_pool::block_pool;
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
