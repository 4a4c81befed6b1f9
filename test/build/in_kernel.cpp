// Calls under `seq` in a kernel. The test reads their PTX, which must not reach for the device's heap.
#include <impulse/merge.h>
#include <impulse/partition.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>

#if defined(__CUDACC__)
struct is_odd {
  __device__ bool operator()(int number) const { return number % 2 != 0; }
};

__global__ void calls_in_a_kernel(int* first, int* last, int* sum) {
  impulse::sort(impulse::seq, first, last);
  impulse::inplace_merge(impulse::seq, first, impulse::stable_partition(impulse::seq, first, last, is_odd{}), last);
  *sum = impulse::reduce(impulse::seq, first, last);
}
#endif
