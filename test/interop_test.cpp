// Thrust's iterators, from code that has not been ported. Thrust comes with nvcc; elsewhere it may be on the path.
#include <catch2/catch_test_macros.hpp>

#if defined(__NVCC__) || defined(SUPPORT_THRUST)

#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/for_each.h>
#include <impulse/reduce.h>
#include <impulse/type_traits/unwrap_contiguous_iterator.h>

#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <cuda/std/iterator>

#if defined(__NVCC__)
#include <cuda/stream_ref>
#endif

#include <vector>

namespace {

using ints = std::vector<int>;
using theirs = thrust::device_vector<int>;

template <class Iterator, class System>
constexpr bool belongs_to = std::is_same_v<impulse::iterator_system_t<Iterator>, System>;

// With its serial system for a device, Thrust itself does not tell the two apart.
using their_system = std::conditional_t<std::is_same_v<thrust::device_system_tag, thrust::host_system_tag>,
                                        impulse::host_system_tag, impulse::device_system_tag>;

static_assert(belongs_to<thrust::device_ptr<int>, their_system>);
static_assert(belongs_to<theirs::const_iterator, their_system>);
static_assert(belongs_to<theirs::reverse_iterator, their_system>);
static_assert(belongs_to<thrust::transform_iterator<thrust::negate<int>, theirs::iterator>, their_system>);
static_assert(
    belongs_to<thrust::zip_iterator<thrust::tuple<thrust::counting_iterator<int>, theirs::iterator>>, their_system>);
static_assert(belongs_to<thrust::host_vector<int>::iterator, impulse::host_system_tag>);
static_assert(belongs_to<thrust::counting_iterator<int>, impulse::any_system_tag>);

static_assert(std::is_same_v<impulse::unwrap_contiguous_iterator_t<thrust::device_ptr<int>>, int*>);
static_assert(std::is_same_v<impulse::unwrap_contiguous_iterator_t<theirs::const_iterator>, const int*>);
static_assert(std::is_same_v<impulse::unwrap_contiguous_iterator_t<thrust::host_vector<int>::iterator>, int*>);
static_assert(!impulse::is_contiguous_iterator_v<theirs::reverse_iterator>);

struct triple {
  IMPULSE_HOST_DEVICE void operator()(int& number) const { number *= 3; }
};

struct product {
  IMPULSE_HOST_DEVICE int operator()(const thrust::tuple<int, int>& both) const {
    return thrust::get<0>(both) * thrust::get<1>(both);
  }
};

}  // namespace

TEST_CASE("algorithms take the iterators of Thrust and libcu++") {
  const ints source{1, 2, 3, 4};
  theirs numbers(4);
  CHECK(impulse::copy(source.begin(), source.end(), numbers.begin()) == numbers.end());

  const auto middle = thrust::make_permutation_iterator(numbers.begin(), thrust::make_counting_iterator(1));
  impulse::for_each(impulse::par, middle, middle + 2, triple{});
  ints result(4);
  impulse::copy(numbers.rbegin(), numbers.rend(), result.begin());
  CHECK(result == ints{4, 9, 6, 1});

  const auto weighted = thrust::make_transform_iterator(
      thrust::make_zip_iterator(numbers.begin(), thrust::make_counting_iterator(1)), product{});
  CHECK(impulse::reduce(weighted, weighted + 4) == 1 + 12 + 27 + 16);

  const auto backwards = ::cuda::std::make_reverse_iterator(numbers.data().get() + 4);
  CHECK(impulse::reduce(impulse::par, backwards, backwards + 2) == 13);
}

#if defined(__NVCC__)
TEST_CASE("a policy takes a cuda::stream_ref") {
  const impulse::stream owner;
  CHECK(impulse::par.on(::cuda::stream_ref(owner.native_handle())).stream() == owner.native_handle());
}
#endif

#else

TEST_CASE("algorithms take the iterators of Thrust and libcu++") { SKIP("this build has no Thrust"); }

#endif
