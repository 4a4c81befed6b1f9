// Habits of programs written for Thrust that go wrong only where there is device code.
#include <impulse/device_vector.h>
#include <impulse/for_each.h>
#include <impulse/host_vector.h>
#include <impulse/scan.h>
#include <impulse/tuple.h>
#include <impulse/unique.h>
#include <impulse/universal_vector.h>

#include <catch2/catch_test_macros.hpp>

#include <memory>
#include <vector>

namespace {

using ints = std::vector<int>;

struct record {
  int group;
};

/// It would not compile if it were handed a `device_reference`.
struct same_group {
  template <class Record>
  __host__ __device__ bool operator()(const Record& a, const Record& b) const {
    return a.group == b.group;
  }
};

struct add_ends {
  __host__ __device__ void operator()(impulse::universal_vector<int>& numbers) const {
    numbers[1] = numbers.front() + numbers.back() + static_cast<int>(numbers.size());
  }
};

}  // namespace

TEST_CASE("a generic predicate on keys gets the keys themselves") {
  const impulse::device_vector<record> keys = {{4}, {4}, {9}};
  CHECK(impulse::unique_count(keys.begin(), keys.end(), same_group{}) == 2);

  impulse::device_vector<int> values = {1, 2, 5};
  impulse::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), values.begin(), same_group{});
  CHECK(values == ints{1, 3, 5});
}

TEST_CASE("device code can use a vector that is itself in managed memory") {
  using vector = impulse::universal_vector<int>;
  impulse::universal_allocator<vector> allocator;
  const auto place = allocator.allocate(1);
  vector* const numbers = std::construct_at(place.get(), ints{10, 0, 200});
  impulse::for_each_n(place, 1, add_ends{});
  CHECK(*numbers == ints{10, 213, 200});
  std::destroy_at(numbers);
  allocator.deallocate(place, 1);
}

TEST_CASE("an unqualified make_tuple takes the iterators of a host_vector") {
  using impulse::make_tuple;
  impulse::host_vector<int> numbers = {6, 7};
  const auto both = impulse::make_zip_iterator(make_tuple(numbers.begin(), numbers.begin() + 1));
  CHECK(impulse::get<1>(*both) == 7);
}
