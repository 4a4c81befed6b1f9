// The standard library has nothing keyed.
#include <peers/call_jobs.h>
#include <peers/sort_jobs.h>
#include <peers/standard.h>

#include <algorithm>
#include <iterator>
#include <numeric>

namespace bench {
namespace {

const registration sorts([] {
  offer_standard<job::sort<u32>, job::sort<u64>, job::sort<f32>, job::sort<f64>>(
      [](auto on, index n, auto... policy) { std::sort(policy..., on.keys, on.keys + n); });
  offer_standard<job::comparator_sort>(
      [](auto on, index n, auto... policy) { std::sort(policy..., on.keys, on.keys + n, job::opaque_less{}); });
});

const registration folds([] {
  offer_standard<job::reduce<u32>, job::reduce<f32>>(
      [](auto on, index n, auto... policy) { return std::reduce(policy..., on.input, on.input + n); });
  offer_standard<job::scan<u32>, job::scan<f32>>(
      [](auto on, index n, auto... policy) { std::inclusive_scan(policy..., on.input, on.input + n, on.output); });
  offer_standard<job::sum_of_squares>([](auto on, index n, auto... policy) {
    return std::transform_reduce(policy..., on.input, on.input + n, u32{0}, std::plus<>{}, job::square{});
  });
  offer_standard<job::dot_product>([](auto on, index n, auto... policy) {
    return std::transform_reduce(policy..., on.left, on.left + n, on.right, 0.0);
  });
  offer_standard<job::copy_if>([](auto on, index n, auto... policy) {
    return std::copy_if(policy..., on.input, on.input + n, on.output, job::is_even{}) - on.output;
  });
});

const registration element_wise([] {
  offer_standard<job::transform<u8>, job::transform<u32>>([](auto on, index n, auto... policy) {
    std::transform(policy..., on.input, on.input + n, on.output, job::affine{});
  });
  offer_standard<job::multiply>([](auto on, index n, auto... policy) {
    std::transform(policy..., on.left, on.left + n, on.right, on.output, std::multiplies<>{});
  });
  offer_standard<job::fill<u8>, job::fill<f64>>(
      [](auto on, index n, auto... policy) { std::fill(policy..., on.output, on.output + n, on.value); });
  offer_standard<job::for_each>(
      [](auto on, index n, auto... policy) { std::for_each(policy..., on.data, on.data + n, job::increment{}); });
  offer_standard<job::copy>(
      [](auto on, index n, auto... policy) { std::copy(policy..., on.input, on.input + n, on.output); });
  offer_standard<job::copy_reversed>(
      [](auto on, index n, auto... policy) { std::reverse_copy(policy..., on.input, on.input + n, on.output); });
});

}  // namespace
}  // namespace bench
