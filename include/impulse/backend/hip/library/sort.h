// rocPRIM's radix sort, which is stable in both directions. Its merge sort is left out: under a comparator that is no
// strict weak order it loses elements, and in ROCm 5.3 it writes values of class type past the end of a partial tile.
#pragma once

#include <impulse/backend/hip/library/common.h>

#include <rocprim/device/device_radix_sort.hpp>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

template <class Key, class Values, class Order>
  requires radix_sortable<Key, Values, Order>
bool library_sort(context& call, Key* keys, const Values& values, index count, const Order& /*unused*/) {
  constexpr unsigned bits = 8 * sizeof(Key);
  const auto size = static_cast<std::size_t>(count);
  const sort_buffers key_buffers(call, gpu::as_plain_integers(keys), count);
  rocprim::double_buffer sorted_keys(key_buffers.home, key_buffers.alternate);
  if constexpr (std::same_as<Values, none>) {
    call_library(call, [&](void* storage, std::size_t& bytes) {
      if constexpr (Order::descending) {
        return rocprim::radix_sort_keys_desc(storage, bytes, sorted_keys, size, 0, bits, call.stream());
      } else {
        return rocprim::radix_sort_keys(storage, bytes, sorted_keys, size, 0, bits, call.stream());
      }
    });
  } else {
    const sort_buffers value_buffers(call, values, count);
    rocprim::double_buffer sorted_values(value_buffers.home, value_buffers.alternate);
    call_library(call, [&](void* storage, std::size_t& bytes) {
      if constexpr (Order::descending) {
        return rocprim::radix_sort_pairs_desc(storage, bytes, sorted_keys, sorted_values, size, 0, bits, call.stream());
      } else {
        return rocprim::radix_sort_pairs(storage, bytes, sorted_keys, sorted_values, size, 0, bits, call.stream());
      }
    });
    value_buffers.bring_home(call, sorted_values.current());
  }
  key_buffers.bring_home(call, sorted_keys.current());
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
