/// @file
/// The settings of the pools of `mr`.
#pragma once

#include <impulse/detail/config.h>

#include <bit>
#include <cstddef>

namespace impulse::inline IMPULSE_BUILD::mr {

/// A pool rounds each request up to a power of two, and cuts blocks of that size from chunks that it takes from
/// upstream, each twice as large as the last. A request that is larger or more aligned than any block is oversized, and
/// goes upstream alone. The initial values are each pool's `get_default_options()`.
struct pool_options {
  std::size_t min_blocks_per_chunk = 16;
  std::size_t min_bytes_per_chunk = 1024;
  std::size_t max_blocks_per_chunk = std::size_t{1} << 20;
  std::size_t max_bytes_per_chunk = std::size_t{1} << 30;
  std::size_t smallest_block_size = alignof(std::max_align_t);  ///< a power of two, and at least `alignment`
  std::size_t largest_block_size = std::size_t{1} << 20;        ///< a power of two
  std::size_t alignment = alignof(std::max_align_t);            ///< of every block
  bool cache_oversized = true;                                  ///< whether a freed oversized block is kept
  std::size_t cached_size_cutoff_factor = 16;       ///< a kept one that is this many times too large does not serve
  std::size_t cached_alignment_cutoff_factor = 16;  ///< nor does one that is this many times too aligned

  /// Whether chunks of every block size can keep within these limits.
  [[nodiscard]] constexpr bool validate() const {
    const bool sizes = std::has_single_bit(alignment) && std::has_single_bit(smallest_block_size) &&
                       std::has_single_bit(largest_block_size) && alignment <= smallest_block_size &&
                       smallest_block_size <= largest_block_size;
    return sizes && min_bytes_per_chunk <= max_bytes_per_chunk &&
           detail::larger<std::size_t>(min_blocks_per_chunk, 1) <=
               detail::lesser(max_blocks_per_chunk, max_bytes_per_chunk / largest_block_size) &&
           detail::divide_up(min_bytes_per_chunk, smallest_block_size) <= max_blocks_per_chunk;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
