// rocPRIM's calls, under the names that cub.h shares. Each returns a function of (scratch, bytes).
#pragma once

#include <peers/vendor.h>

#include <rocprim/rocprim.hpp>

namespace bench::vendor {

template <class Input, class T>
auto sum(Input input, T* total, unsigned n) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::reduce(scratch, bytes, input, total, T{0}, n, rocprim::plus<T>{}, gpu::stream());
  };
}

template <class T>
auto scan(const T* input, T* output, unsigned n) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::inclusive_scan(scratch, bytes, input, output, n, rocprim::plus<T>{}, gpu::stream());
  };
}

template <class Predicate>
auto select(const u32* input, u32* output, unsigned* kept, unsigned n, Predicate keep) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::select(scratch, bytes, input, output, kept, n, keep, gpu::stream());
  };
}

template <class Input, class Predicate>
auto select(Input input, const u32* stencil, u32* output, unsigned* kept, unsigned n, Predicate keep) {
  return [=, flags = rocprim::make_transform_iterator(stencil, keep)](void* scratch, std::size_t& bytes) {
    return rocprim::select(scratch, bytes, input, flags, output, kept, n, gpu::stream());
  };
}

template <class T>
auto sum_runs(const u32* keys, const T* values, u32* run_keys, T* run_sums, unsigned* runs, unsigned n) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::reduce_by_key(scratch, bytes, keys, values, n, run_keys, run_sums, runs, rocprim::plus<T>{},
                                  rocprim::equal_to<u32>{}, gpu::stream());
  };
}

template <class Key>
auto radix_sort(const two_buffers<Key>& keys, unsigned n) {
  return [=](void* scratch, std::size_t& bytes) {
    rocprim::double_buffer<Key> both(keys.home, keys.spare);
    const auto status = rocprim::radix_sort_keys(scratch, bytes, both, n, 0, 8 * sizeof(Key), gpu::stream());
    *keys.sorted = both.current();
    return status;
  };
}

template <class Key>
auto radix_sort(const two_buffers<Key>& keys, const two_buffers<u32>& values, unsigned n) {
  return [=](void* scratch, std::size_t& bytes) {
    rocprim::double_buffer<Key> both_keys(keys.home, keys.spare);
    rocprim::double_buffer<u32> both_values(values.home, values.spare);
    const auto status =
        rocprim::radix_sort_pairs(scratch, bytes, both_keys, both_values, n, 0, 8 * sizeof(Key), gpu::stream());
    *keys.sorted = both_keys.current();
    *values.sorted = both_values.current();
    return status;
  };
}

template <class Key, class Compare>
auto merge_sort(Key* keys, unsigned n, Compare compare) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::merge_sort(scratch, bytes, keys, keys, n, compare, gpu::stream());
  };
}

}  // namespace bench::vendor
