#include <impulse/buffer.h>
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/device_vector.h>
#include <impulse/fill.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/memory_resource.h>
#include <impulse/no_wait_scope.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/sequence.h>
#include <impulse/sort.h>
#include <impulse/transform.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>

namespace {

struct is_valid {
  IMPULSE_HOST_DEVICE bool operator()(int id) const { return id >= 0; }
};

}  // namespace

TEST_CASE("the README's pipeline gives one answer in three ways") {
  impulse::device_vector<int> ids{4, -1, 7, 4, -1, -1, -1, 4, 7}, keys(9), groups(9), counts(9);
  // clang-format off
  // --8<-- [start:opening]
  auto largest_group = [&](auto policy) {
    auto last = impulse::copy_if(policy, ids.begin(), ids.end(), keys.begin(), is_valid{});
    impulse::sort(policy, keys.begin(), last);
    auto [groups_end, counts_end] = impulse::reduce_by_key(
        policy, keys.begin(), last, impulse::make_constant_iterator(1), groups.begin(), counts.begin());
    return impulse::reduce(policy, counts.begin(), counts_end, 0, impulse::maximum<int>{});
  };

  int now = largest_group(impulse::par);                 // each call blocks, as in Thrust

  impulse::stream stream;
  auto policy = impulse::par_nosync.on(stream);          // or a cudaStream_t, a hipStream_t
  impulse::deferred<int> later = largest_group(policy);  // four calls queued, no wait
  int value = later.get();                               // the only wait

  auto plan = impulse::compile(policy, largest_group);   // record once
  int again = plan.launch().get();                       // launch many times
  // --8<-- [end:opening]
  // clang-format on
  CHECK(now == 3);
  CHECK(value == 3);
  CHECK(again == 3);
}

TEST_CASE("a deferred position feeds the next calls") {
  impulse::device_vector<int> ids{4, -1, 7}, keys(3);
  // --8<-- [start:chain]
  impulse::stream stream;
  auto policy = impulse::par_nosync.on(stream);

  auto last = impulse::copy_if(policy, ids.begin(), ids.end(), keys.begin(), is_valid{});
  impulse::sort(policy, keys.begin(), last);  // reads `last` on the device
  auto total = impulse::reduce(policy, keys.begin(), last);
  CHECK(total.get() == 11);  // the only wait
  // --8<-- [end:chain]
}

TEST_CASE("two streams are ordered by wait") {
  impulse::device_vector<int> v(3);
  // --8<-- [start:two_streams]
  impulse::stream first, second;
  impulse::fill(impulse::par_nosync.on(first), v.begin(), v.end(), 2);
  second.wait(first);  // without this, the two calls race
  auto sum = impulse::reduce(impulse::par_nosync.on(second), v.begin(), v.end());
  // --8<-- [end:two_streams]
  CHECK(sum.get() == 6);
}

TEST_CASE("a no_wait_scope names the hidden wait") {
  impulse::device_vector<int> v{1, 2, 3};
  // --8<-- [start:hidden_wait]
  auto step = [&] {
    int sum = impulse::reduce(impulse::par_nosync, v.begin(), v.end());  // `int` waits
    impulse::fill(impulse::par_nosync, v.begin(), v.end(), sum);
  };

  impulse::no_wait_scope no_waits;
  CHECK_THROWS_WITH(step(), "impulse::deferred::get would block its thread, where no wait is allowed");
  // --8<-- [end:hidden_wait]
}

TEST_CASE("a plan takes a parameter through memory") {
  // --8<-- [start:parameter]
  impulse::device_vector<int> parameter{0};
  auto plan = impulse::compile(impulse::par_nosync, [&](auto policy) {
    auto count = impulse::at_most(policy, impulse::load(policy, parameter.begin()), 1000);
    impulse::buffer<int> numbers(policy, 1000);  // belongs to the plan
    impulse::sequence(policy, numbers.begin(), numbers.begin() + count, 1);
    return impulse::reduce(policy, numbers.begin(), numbers.begin() + count);
  });

  for (int n : {10, 1000, 0}) {
    impulse::store(impulse::par_nosync, n, parameter.begin());
    CHECK(plan.launch().get() == n * (n + 1) / 2);
  }
  // --8<-- [end:parameter]
}

TEST_CASE("a budget of scratch_bytes is enough") {
  impulse::device_vector<int> keys(100'000), values(100'000);
  impulse::sequence(keys.begin(), keys.end(), 0, -1);
  // --8<-- [start:budget]
  auto sort = [&](auto policy) { impulse::sort_by_key(policy, keys.begin(), keys.end(), values.begin()); };

  impulse::memory_budget budget(impulse::scratch_bytes(impulse::par, sort));  // runs nothing
  sort(impulse::par.with(budget));
  CHECK(budget.peak() == budget.capacity());
  // --8<-- [end:budget]
  CHECK(budget.peak() > 0);
}
