#include <peers/call_jobs.h>
#include <peers/thrust.h>

#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

namespace bench {
namespace {

struct product {
  BENCH_HOST_DEVICE f64 operator()(const thrust::tuple<f64, f64>& pair) const {
    return thrust::get<0>(pair) * thrust::get<1>(pair);
  }
};

auto zip(const f64* left, const f64* right) { return thrust::make_zip_iterator(thrust::make_tuple(left, right)); }

const registration folds([] {
  offer_thrust<job::reduce<u32>, job::reduce<f32>>(
      [](auto policy, auto on, index n) { return thrust::reduce(policy, on.input, on.input + n); });
  offer_thrust<job::scan<u32>, job::scan<f32>>(
      [](auto policy, auto on, index n) { thrust::inclusive_scan(policy, on.input, on.input + n, on.output); });
  offer_thrust<job::reduce_by_key<u32>, job::reduce_by_key<f32>>([](auto policy, auto on, index n) {
    return thrust::reduce_by_key(policy, on.keys, on.keys + n, on.values, on.run_keys, on.run_sums).first - on.run_keys;
  });
  offer_thrust<job::sum_of_squares>([](auto policy, auto on, index n) {
    return thrust::transform_reduce(policy, on.input, on.input + n, job::square{}, u32{0}, thrust::plus<u32>{});
  });
  offer_thrust<job::dot_product>([](auto policy, auto on, index n) {
    const auto pairs = zip(on.left, on.right);
    return thrust::transform_reduce(policy, pairs, pairs + n, product{}, 0.0, thrust::plus<f64>{});
  });
});

const registration selections([] {
  offer_thrust<job::copy_if>([](auto policy, auto on, index n) {
    return thrust::copy_if(policy, on.input, on.input + n, on.output, job::is_even{}) - on.output;
  });
  offer_thrust<job::copy_positions_if>([](auto policy, auto on, index n) {
    const thrust::counting_iterator<u32> positions(0);
    return thrust::copy_if(policy, positions, positions + n, on.stencil, on.output, job::is_even{}) - on.output;
  });
});

const registration element_wise([] {
  offer_thrust<job::transform<u8>, job::transform<u32>>([](auto policy, auto on, index n) {
    thrust::transform(policy, on.input, on.input + n, on.output, job::affine{});
  });
  offer_thrust<job::multiply>([](auto policy, auto on, index n) {
    const auto pairs = zip(on.left, on.right);
    thrust::transform(policy, pairs, pairs + n, on.output, product{});
  });
  offer_thrust<job::fill<u8>, job::fill<f64>>(
      [](auto policy, auto on, index n) { thrust::fill(policy, on.output, on.output + n, on.value); });
  offer_thrust<job::for_each>(
      [](auto policy, auto on, index n) { thrust::for_each(policy, on.data, on.data + n, job::increment{}); });
  offer_thrust<job::copy>(
      [](auto policy, auto on, index n) { thrust::copy(policy, on.input, on.input + n, on.output); });
  offer_thrust<job::copy_reversed>([](auto policy, auto on, index n) {
    const auto backwards = thrust::make_reverse_iterator(on.input + n);
    thrust::copy(policy, backwards, backwards + n, on.output);
  });
});

const registration pipeline([] {
  offer_thrust<job::pipeline>([](auto policy, auto on, index n) {
    u32* const kept_end = thrust::copy_if(policy, on.ids, on.ids + n, on.amounts, on.kept_ids, job::is_even{});
    thrust::copy_if(policy, on.amounts, on.amounts + n, on.kept_amounts, job::is_even{});
    thrust::stable_sort_by_key(policy, on.kept_ids, kept_end, on.kept_amounts);
    const auto ends =
        thrust::reduce_by_key(policy, on.kept_ids, kept_end, on.kept_amounts, on.group_ids, on.group_sums);
    return thrust::reduce(policy, on.group_sums, ends.second);
  });
});

}  // namespace
}  // namespace bench
