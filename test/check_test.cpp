// IMPULSE_CHECK=1. The setting is read once, so each case runs in a process of its own.
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/plan.h>
#include <impulse/reverse.h>
#include <impulse/transform.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <support/fresh_process.h>
#include <support/gate.h>
#include <support/inputs.h>

namespace support {
namespace {

using Catch::Matchers::Matches;
using impulse::par, impulse::par_eager, impulse::par_nosync;
using ints = std::vector<int>;

struct add_left_neighbour {
  template <class Row>
  IMPULSE_HOST_DEVICE void operator()(Row row) const {
    if (impulse::get<1>(row) > 0) impulse::get<2>(row) = impulse::get<0>(row) + impulse::get<1>(row);
  }
};

}  // namespace

TEST_CASE("an output over an input is refused before any work", "[.][checked]") {
  const guarded<int> numbers(iota(100));
  const auto first = numbers.begin();
  const auto overlap = Matches("impulse::copy: its first output .* overlaps its first range .*");
  CHECK_THROWS_WITH(impulse::copy(par, first, first + 50, first + 49), overlap);
  CHECK_THROWS_WITH(impulse::copy(par_eager, first + 1, first + 50, first), overlap);
  CHECK_THROWS_WITH(impulse::copy(par_nosync, first, first + 50, first + 1), overlap);
  CHECK_THROWS_WITH(impulse::copy(par, first, first + 50, impulse::make_reverse_iterator(first + 99)), overlap);
  CHECK_THROWS_WITH(impulse::copy_if(par_nosync, first, first + 50, first + 5, is_even{}),
                    Matches("impulse::copy_if: its first output .* overlaps its first range .*"));
  CHECK_THROWS_WITH(impulse::transform(par, first, first + 9, first + 51, first + 50, impulse::plus<>{}),
                    Matches("impulse::transform: its first output .* overlaps its second range .*"));
  CHECK_THROWS_WITH(impulse::reverse_copy(par, first, first + 9, first),
                    Matches("impulse::reverse_copy: its first output .* overlaps its first range .*"));
  CHECK_THROWS_WITH(impulse::fill_n(par, impulse::device_ptr<int>(nullptr), 5, 1),
                    Matches("impulse::fill_n: its first range .* is null"));
  CHECK(numbers.holds(iota(100)));
}

TEST_CASE("legal calls pass the checks", "[.][checked]") {
  const guarded<int> numbers(ints{0, 1, 2, 3, 4, 5});
  const auto first = numbers.begin();

  SECTION("in place, side by side, and with inputs that overlap each other") {
    impulse::transform(par, first, first + 3, first, first, impulse::plus<>{});
    impulse::transform(par, first, first + 2, first + 1, first + 3, impulse::plus<>{});
    impulse::copy(par, first, first + 3, impulse::make_reverse_iterator(first + 6));
    CHECK(numbers.holds({0, 2, 4, 4, 2, 0}));
  }

  SECTION("an output that gets nothing may be null") {
    CHECK(impulse::copy_if(par_nosync, first + 1, first + 2, impulse::device_ptr<int>(nullptr), is_even{}).get() ==
          impulse::device_ptr<int>(nullptr));
  }

  SECTION("a deferred range may have a bound that reaches over the output") {
    impulse::copy_n(par_nosync, first, impulse::at_most(par_nosync, 2, 1000), first + 2);
    CHECK(numbers.holds({0, 1, 0, 1, 4, 5}));
  }

  SECTION("a pointer to the host may be a value") {
    int on_host = 0;
    const guarded<int*> pointers(2);
    impulse::fill_n(par, pointers.begin(), 2, &on_host);
    CHECK(pointers.holds({&on_host, &on_host}));
  }

  SECTION("a zip may start before an array") {
    using runtime = impulse::detail::default_runtime;
    int* const bare = static_cast<int*>(runtime::allocate_device(6 * sizeof(int), alignof(int)));
    int* const before = reinterpret_cast<int*>(reinterpret_cast<std::uintptr_t>(bare) - sizeof(int));
    const guarded<int> sums(ints(6));
    impulse::copy(par, first, first + 6, impulse::device_ptr<int>(bare));
    impulse::for_each_n(par, impulse::make_zip_iterator(before, numbers.raw(), sums.raw()), 6, add_left_neighbour{});
    CHECK(sums.holds({0, 1, 3, 5, 7, 9}));
    runtime::free_device(bare, alignof(int));
  }

  SECTION("the host copies over its input in order, and to and from the device") {
    ints on_host{7, 8, 9};
    impulse::copy(on_host.begin() + 1, on_host.end(), on_host.begin());
    impulse::copy(par, on_host.begin(), on_host.end(), first);
    CHECK(numbers.holds({8, 9, 9, 3, 4, 5}));
  }
}

TEST_CASE("a checked call waits, unless no wait is allowed", "[.][checked]") {
  const guarded<int> numbers(3);
  const impulse::stream stream;
  const auto policy = par_nosync.on(stream);
  const auto fill = [&](impulse::par_nosync_t queued) { return impulse::fill_n(queued, numbers.begin(), 3, 7); };
  CHECK(fill(policy).ready());
  CHECK_THROWS_AS(impulse::at_most(policy, 5, 4), impulse::capacity_exceeded);

  numbers.assign({});
  auto plan = impulse::compile(policy, fill);
  CHECK(numbers.holds({}));
  CHECK(plan.launch().ready());
  CHECK(numbers.holds({7, 7, 7}));

  gate shut(stream.native_handle());
  const impulse::no_wait_scope scope;
  CHECK_FALSE(fill(policy).ready());
  CHECK_FALSE(plan.launch().ready());
  CHECK(shut.open());
}

#if defined(IMPULSE_GPU)

TEST_CASE("memory that the work cannot reach is refused by name", "[.][checked]") {
  const guarded<int> on_device(iota(100));
  ints on_host = iota(100);
  int* const raw = on_device.raw();
  CHECK_THROWS_WITH(impulse::fill_n(raw, 100, 0), Matches("impulse::fill_n: its first range .* in device memory.*"));
  CHECK_THROWS_WITH(impulse::fill_n(par, on_host.data(), 100, 0),
                    Matches("impulse::fill_n: its first range .* in ordinary host memory.*"));
  CHECK_THROWS_WITH(
      impulse::for_each_n(par, impulse::make_zip_iterator(raw, raw, on_host.data()), 100, add_left_neighbour{}),
      Matches("impulse::for_each_n: its first range .* in ordinary host memory.*"));
  CHECK_THROWS_WITH(impulse::transform(par, raw, raw + 100, raw, on_host.data(), impulse::plus<>{}),
                    Matches("impulse::transform: its first output .* in ordinary host memory.*"));
  CHECK(on_device.holds(iota(100)));
  CHECK(on_host == iota(100));
}

TEST_CASE("a stream of another device is refused", "[.][checked]") {
#if defined(IMPULSE_CUDA)
  if (cudaSetDevice(1) != cudaSuccess && cudaGetLastError() != cudaSuccess) SKIP("there is one GPU");
  const impulse::stream other;
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
#elif defined(IMPULSE_HIP)
  if (hipSetDevice(1) != hipSuccess && hipGetLastError() != hipSuccess) SKIP("there is one GPU");
  const impulse::stream other;
  REQUIRE(hipSetDevice(0) == hipSuccess);
#else
  const auto other = impulse::detail::vendor::stream_of_another_device();
#endif
  const guarded<int> numbers(1);
  CHECK_THROWS_WITH(impulse::fill_n(par.on(other), numbers.begin(), 1, 0),
                    "impulse::fill_n: its policy's stream belongs to device 1, but the current device is 0");
}

#else

TEST_CASE("a functor that throws fails its own queued call", "[.][checked]") {
  int one = 1;
  CHECK_THROWS_AS(impulse::for_each_n(par_nosync, &one, 1, [](int) { throw std::domain_error("from a functor"); }),
                  std::domain_error);
}

#endif

TEST_CASE("under a malformed IMPULSE_CHECK", "[.]") {
  int one = 1;
  CHECK_THROWS_WITH(impulse::fill_n(&one, 1, 0), "impulse::fill_n: IMPULSE_CHECK is 'please'; write 1 or 0");
}

TEST_CASE("IMPULSE_CHECK=1 makes each call check its arguments, and wait") {
  CHECK(failure_in_fresh_process("[checked]", "IMPULSE_CHECK=1") == "");
  CHECK(failure_in_fresh_process("under a malformed IMPULSE_CHECK", "IMPULSE_CHECK=please") == "");
}

}  // namespace support
