// Allocators, pointers and raw memory, wherever they take a different path on a GPU.
#include <impulse/addressof.h>
#include <impulse/device_delete.h>
#include <impulse/device_make_unique.h>
#include <impulse/device_malloc_allocator.h>
#include <impulse/device_vector.h>
#include <impulse/for_each.h>
#include <impulse/host_vector.h>
#include <impulse/memory.h>
#include <impulse/mr/pool.h>
#include <impulse/per_device_resource.h>
#include <impulse/sequence.h>
#include <impulse/system/cuda/error.h>
#include <impulse/system/cuda/vector.h>
#include <impulse/system/hip/error.h>
#include <impulse/universal_vector.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <deque>
#include <memory_resource>
#include <vector>

namespace {

using ints = std::vector<int>;

/// As users write it: only `construct` can run on the device.
template <class T>
struct leaves_alone : impulse::device_allocator<T> {
  __host__ leaves_alone() {}
  __host__ leaves_alone(const leaves_alone& other) : impulse::device_allocator<T>(other) {}
  __host__ ~leaves_alone() {}
  leaves_alone& operator=(const leaves_alone&) = default;

  __host__ __device__ void construct(T* /*unused*/) {}
};

/// Has state, and marks each element that it makes or ends.
struct marking : impulse::device_malloc_allocator<int> {
  explicit marking(int given) : mark(given) {}

  __host__ __device__ void construct(int* slot) const { *slot = mark; }
  __host__ __device__ void construct(int* slot, const int& value) const { *slot = value + mark; }
  __host__ __device__ void destroy(int* element) const { *element = -mark; }

  int mark;
};

/// Knows its own address, so it shows whether it was made in place or moved as bytes, and clears a flag as it ends.
struct rooted {
  __host__ __device__ rooted(int given = 7) : number(given) {}
  __host__ __device__ rooted(const rooted& other) : number(other.number) {}
  rooted& operator=(const rooted&) = delete;
  __host__ __device__ ~rooted() {
    if (alive != nullptr) *alive = 0;
  }

  int number;
  const rooted* home = this;
  int* alive = nullptr;
};

struct watch {
  rooted* elements;
  int* flags;

  __host__ __device__ void operator()(int& flag) const {
    rooted& element = elements[&flag - flags];
    flag = element.home == &element ? element.number : -1;
    element.alive = &flag;
  }
};

/// The number of each element that is at home. Each becomes zero when its element is destroyed.
impulse::device_vector<int> watched(impulse::device_ptr<rooted> elements, std::size_t count) {
  impulse::device_vector<int> flags(count);
  impulse::for_each(flags.begin(), flags.end(), watch{elements.get(), flags.data().get()});
  return flags;
}

struct uses_the_kernels_heap {
  __host__ __device__ void operator()(int& element) const {
    const auto block = impulse::malloc<int>(impulse::seq, 2);
    block[1] = element + 1;
    element = *impulse::addressof(block[1]);
    impulse::free(impulse::seq, block);
  }
};

template <class T>
using pinned_host_vector = impulse::host_vector<T, impulse::universal_host_pinned_allocator<T>>;

}  // namespace

TEST_CASE("an allocator whose construct does nothing leaves new elements as they were") {
  impulse::device_vector<int, leaves_alone<int>> vector(3, 9);
  vector.resize(1);
  vector.resize(3);
  CHECK(vector == ints{9, 9, 9});
  CHECK(impulse::device_vector<int>(vector) == ints{9, 9, 9});
}

TEST_CASE("an allocator's construct and destroy see its state") {
  impulse::device_vector<int, marking> vector(2, marking(100));
  CHECK(vector == ints{100, 100});
  vector.assign(2, 1);
  CHECK(vector == ints{101, 101});
  const std::deque<int> source{3, 4};
  vector.assign(source.begin(), source.end());
  CHECK(vector == ints{103, 104});
  vector.pop_back();
  CHECK(vector.data()[1] == -100);
}

TEST_CASE("elements with their own copy constructor and destructor are made and ended in place") {
  impulse::device_vector<rooted> vector(2);
  vector.push_back(rooted(1));
  vector.insert(vector.begin() + 1, rooted(2));
  vector.erase(vector.begin());
  const auto flags = watched(vector.data(), vector.size());
  CHECK(flags == ints{2, 7, 1});

  const impulse::host_vector<rooted, std::pmr::polymorphic_allocator<rooted>> copy(vector.begin(), vector.end());
  CHECK(copy[2].number == 1);
  CHECK(copy[2].home == &copy[2]);

  vector.pop_back();
  CHECK(flags == ints{2, 7, 0});
  vector = impulse::device_vector<rooted>();
  CHECK(flags == ints{0, 0, 0});
}

TEST_CASE("device_new makes objects, and device_delete and a unique owner end them") {
  const auto objects = impulse::device_new<rooted>(2);
  auto flags = watched(objects, 2);
  CHECK(flags == ints{7, 7});
  impulse::device_delete(objects, 2);
  CHECK(flags == ints{0, 0});

  auto owner = impulse::device_make_unique<rooted>(5);
  flags = watched(owner.get(), 1);
  CHECK(flags == ints{5});
  owner.reset();
  CHECK(flags == ints{0});
}

TEST_CASE("device_malloc serves any size that fits, and refuses the rest") {
  const impulse::device_ptr<int> block = impulse::device_malloc(3 * sizeof(int));
  impulse::device_new(block, 4, 3);
  CHECK(ints(block, block + 3) == ints{4, 4, 4});
  impulse::device_free(block);
  impulse::device_free(impulse::device_malloc<int>(0));
  impulse::device_free(nullptr);
  CHECK_THROWS_AS(impulse::device_malloc<int>(std::size_t{1} << 58), impulse::out_of_memory);
  CHECK_THROWS_AS(impulse::device_malloc<int>((std::size_t{1} << 62) + 1), std::bad_alloc);
}

TEMPLATE_TEST_CASE("universal memory serves both algorithms and plain references", "", impulse::universal_vector<int>,
                   impulse::universal_host_pinned_vector<int>, pinned_host_vector<int>) {
  TestType vector(3);
  impulse::sequence(vector.begin(), vector.end());
  int& last = vector.back();
  last += 5;
  vector.insert(vector.begin(), 9);
  CHECK(impulse::device_vector<int>(vector) == ints{9, 0, 1, 7});

  const impulse::device_ptr<const int> seen = vector.data();
  CHECK(seen[3] == 7);
  static_assert(!std::is_convertible_v<impulse::device_ptr<int>, impulse::universal_ptr<int>>);
}

TEST_CASE("a pool lends a vector's block again only when its queued work is done") {
  using pool_type = impulse::mr::unsynchronized_pool_resource<impulse::device_memory_resource>;
  using pooled = impulse::device_vector<int, impulse::mr::allocator<int, pool_type>>;
  pool_type pool;
  const impulse::detail::owned_stream<impulse::detail::default_runtime> unordered(false);
  impulse::device_ptr<int> block;
  {
    pooled first(1 << 14, &pool);
    block = first.data();
    impulse::sequence(impulse::par_nosync.on(unordered.get()), first.begin(), first.end());
  }
  const pooled second(1 << 14, 3, &pool);
  impulse::synchronize(impulse::par.on(unordered.get()));
  CHECK(second.data() == block);
  CHECK(second == ints(1 << 14, 3));
}

TEST_CASE("malloc follows its system, and works inside a callable") {
  const auto [block, count] = impulse::get_temporary_buffer<int>(impulse::device_system_tag{}, 2);
  impulse::sequence(block, block + count);
  impulse::for_each(block, block + count, uses_the_kernels_heap{});
  CHECK(ints(block, block + count) == ints{1, 2});
  impulse::return_temporary_buffer(impulse::device, block, count);
}

TEST_CASE("a device has one resource of each type") {
  using pool_type = impulse::mr::unsynchronized_pool_resource<impulse::device_memory_resource>;
  const impulse::device_vector<int, impulse::per_device_allocator<int, pool_type, impulse::device_system_tag>> vector{
      1};
  CHECK(vector.get_allocator().resource() == impulse::get_per_device_resource<pool_type>(impulse::par));
}

#if defined(IMPULSE_CUDA) || defined(IMPULSE_HIP)
TEST_CASE("a failure of the runtime carries the vendor's code") {
#if defined(IMPULSE_CUDA)
  namespace vendor = impulse::system::cuda;
  const impulse::error_code expected(cudaSetDevice(-1), impulse::cuda_category());
#else
  namespace vendor = impulse::system::hip;
  const impulse::error_code expected(hipSetDevice(-1), impulse::hip_category());
#endif
  impulse::error_code code;
  try {
    const vendor::vector<int> vector(1);
  } catch (const impulse::system::system_error& error) {
    code = error.code();
  }
  CHECK(code == expected);
  CHECK(code == vendor::errc::invalid_device);
  vendor::free(vendor::malloc<int>(1));
}
#endif

#if defined(IMPULSE_CUDA)
TEST_CASE("the examples of the names that only nvcc has") {
  // --8<-- [start:cuda_malloc]
  // --8<-- [start:cuda_free]
  const impulse::cuda::pointer<int> block = impulse::cuda::malloc<int>(3);
  impulse::sequence(impulse::cuda::par, block, block + 3);
  CHECK(block[2] == 2);
  impulse::cuda::free(block);
  // --8<-- [end:cuda_free]
  // --8<-- [end:cuda_malloc]

  // --8<-- [start:cuda_category]
  const impulse::system_error error(cudaErrorInvalidValue, impulse::cuda_category(), "my kernel");
  const impulse::cuda::errc::errc_t expected = impulse::cuda::errc::invalid_value;
  CHECK(error.code() == expected);
  CHECK(error.code() == impulse::cuda::errc::make_error_code(expected));
  // --8<-- [end:cuda_category]
}
#endif

namespace {

/// Copies as bytes do, but assignment reads what it replaces, and so shows whether that was ever made.
struct sealed {  // NOLINT(cppcoreguidelines-special-member-functions): only its assignment may be its own
  static constexpr int wax = 0x5ea1ed;

  __host__ __device__ sealed(int given = -1) : number(given) {}
  sealed(const sealed&) = default;

  __host__ __device__ sealed& operator=(const sealed& other) {  // NOLINT(cert-oop54-cpp): harmless on itself
    number = seal == wax ? other.number : -2;
    return *this;
  }

  int number;
  int seal = wax;
};

}  // namespace

TEST_CASE("an element with its own assignment is constructed, and never assigned to raw memory") {
  impulse::device_vector<sealed> elements(2, sealed(5));
  elements.resize(3);
  const std::vector<sealed> more = {8};
  elements.insert(elements.end(), more.begin(), more.end());

  const impulse::host_vector<sealed> constructed = elements;
  std::vector<sealed> assigned(4);
  impulse::copy(elements.begin(), elements.end(), assigned.begin());
  const ints expected = {5, 5, -1, 8};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CHECK(constructed[i].number == expected[i]);
    CHECK(assigned[i].number == expected[i]);
  }
}
