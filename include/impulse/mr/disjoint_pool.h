/// @file
/// A pool for one thread, with a second resource for its books.
#pragma once

#include <impulse/detail/block_pool.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// An `unsynchronized_pool_resource` that keeps its books in host memory from `Bookkeeper`. It is made from
/// `(upstream, bookkeeper, options)`.
template <class Upstream, class Bookkeeper>
class disjoint_unsynchronized_pool_resource final : public detail::block_pool<Upstream, Bookkeeper, detail::no_mutex> {
 public:
  using disjoint_unsynchronized_pool_resource::block_pool::block_pool;
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
