#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>

#include "count.h"

#include <stdexcept>

int count_in_gpu_library() {
  const int count = count_on_gpu();
  const thrust::counting_iterator<int> first(0);
  if (thrust::reduce(thrust::device, first, first + 5) != 10) throw std::logic_error("Thrust fails beside Impulse");
  return count;
}
