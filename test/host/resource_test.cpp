// The resources of `mr`, how vectors and policies use allocators, and the names of Thrust's host systems.
#include <impulse/allocate_unique.h>
#include <impulse/device_new_allocator.h>
#include <impulse/device_vector.h>
#include <impulse/host_vector.h>
#include <impulse/mr/disjoint_sync_pool.h>
#include <impulse/mr/disjoint_tls_pool.h>
#include <impulse/mr/sync_pool.h>
#include <impulse/mr/tls_pool.h>
#include <impulse/system/omp/vector.h>
#include <impulse/system/tbb/vector.h>
#include <impulse/system_error.h>

// After `impulse::tbb`, which must not hide oneTBB from the library.
#include <impulse/sort.h>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <thread>
#include <vector>

namespace {

namespace mr = impulse::mr;
using ints = std::vector<int>;

/// Checks that each block comes back once, as it was asked for, and refuses to hold more than `limit` bytes.
struct tracking : mr::memory_resource<> {
  ~tracking() override { CHECK(live.empty()); }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (bytes > limit - held) throw std::bad_alloc();
    void* const block = heap.allocate(bytes, alignment);
    live[block] = {bytes, alignment};
    held += bytes;
    ++requests;
    return block;
  }

  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    if (live[block] != std::pair(bytes, alignment)) FAIL_CHECK("a block came back with another size or alignment");
    live.erase(block);
    held -= bytes;
    heap.deallocate(block, bytes, alignment);
  }

  mr::new_delete_resource heap;
  std::map<void*, std::pair<std::size_t, std::size_t>> live;
  std::size_t limit = std::size_t{1} << 30;
  std::size_t held = 0;
  int requests = 0;
};

using pool = mr::unsynchronized_pool_resource<tracking>;
using device_tracking = impulse::device_ptr_memory_resource<tracking>;

template <class T>
using tracked_vector = impulse::device_vector<T, mr::allocator<T, device_tracking>>;

/// The least that Thrust asks of an allocator for scratch.
struct cached_allocator {
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) { return blocks.emplace_back(static_cast<std::size_t>(bytes)).data(); }
  void deallocate(char* /*block*/, std::size_t /*bytes*/) { ++returned; }

  std::vector<std::vector<char>> blocks;
  std::size_t returned = 0;
};

/// Its n-th copy throws.
struct fragile {
  static inline int alive = 0;
  static inline int copies_left = 0;

  fragile() { ++alive; }
  fragile(const fragile& /*unused*/) {
    if (copies_left-- == 0) throw std::runtime_error("no more copies");
    ++alive;
  }
  ~fragile() { --alive; }
};

/// A sort by a comparator, which takes scratch.
bool sorts_with(const auto& policy) {
  ints numbers(1 << 16);
  std::iota(numbers.rbegin(), numbers.rend(), 0);
  impulse::sort(policy, numbers.begin(), numbers.end(), [](int a, int b) { return a < b; });
  return std::is_sorted(numbers.begin(), numbers.end());
}

}  // namespace

TEST_CASE("a pool's blocks are aligned, apart, and all given back") {
  tracking upstream;
  tracking books;
  mr::pool_options options;
  options.largest_block_size = 1024;
  mr::disjoint_unsynchronized_pool_resource<tracking, tracking> blocks(&upstream, &books, options);

  struct loan {
    char* start;
    std::size_t bytes;
    std::size_t alignment;
    char mark;
  };
  std::vector<loan> loans;
  std::mt19937 random(1);
  for (int step = 0; step < 3000; ++step) {
    if (loans.empty() || random() % 5 < 3) {
      const std::size_t bytes = random() % (std::size_t{2} << random() % 12);
      const std::size_t alignment = std::size_t{1} << random() % 8;
      auto* const start = static_cast<char*>(blocks.allocate(bytes, alignment));
      REQUIRE(reinterpret_cast<std::uintptr_t>(start) % alignment == 0);
      loans.push_back({start, bytes, alignment, static_cast<char>(step)});
      std::memset(start, loans.back().mark, bytes);
    } else {
      std::swap(loans[random() % loans.size()], loans.back());
      const loan ended = loans.back();
      loans.pop_back();
      REQUIRE(std::string(ended.start, ended.bytes) == std::string(ended.bytes, ended.mark));
      blocks.deallocate(ended.start, ended.bytes, ended.alignment);
    }
  }
  CHECK(books.requests > 0);
  blocks.release();
  CHECK(upstream.live.empty());
}

TEST_CASE("a pool's chunks grow, within its options") {
  tracking upstream;
  mr::pool_options options = pool::get_default_options();
  options.max_blocks_per_chunk = 256;
  pool blocks(&upstream, options);
  for (int i = 0; i < 1000; ++i) static_cast<void>(blocks.allocate(100));
  CHECK(upstream.requests == 7);  // of 16, 32, 64, 128 and three times 256 blocks
  CHECK(upstream.held == 1008 * 128);
}

TEST_CASE("a pool keeps an oversized block for requests that are near its size") {
  constexpr std::size_t mebibyte = std::size_t{1} << 20;
  tracking upstream;
  upstream.limit = 40 * mebibyte;
  pool blocks(&upstream);
  const auto borrow = [](pool& from, std::size_t bytes) { from.deallocate(from.allocate(bytes), bytes); };
  borrow(blocks, 32 * mebibyte);
  borrow(blocks, 3 * mebibyte);
  CHECK(upstream.requests == 1);
  borrow(blocks, 2 * mebibyte);
  CHECK(upstream.requests == 2);

  borrow(blocks, 33 * mebibyte);  // which fits only once the others have gone back
  CHECK(upstream.held == 33 * mebibyte);
  CHECK_THROWS_AS(blocks.allocate(41 * mebibyte), std::bad_alloc);

  pool forgetful(&upstream, {.cache_oversized = false});
  borrow(forgetful, 2 * mebibyte);
  CHECK(upstream.held == 0);
}

TEST_CASE("a pool refuses options that contradict each other, and a null resource") {
  tracking upstream;
  CHECK_THROWS_AS(pool(&upstream, {.smallest_block_size = 24}), std::invalid_argument);
  CHECK_THROWS_AS(pool(&upstream, {.max_bytes_per_chunk = 4096}), std::invalid_argument);
  CHECK_THROWS_AS(pool(&upstream, {.alignment = 0}), std::invalid_argument);
  CHECK_THROWS_AS(mr::tls_pool<tracking>(), std::invalid_argument);
}

TEST_CASE("threads share a synchronized pool, and each has its own tls pool") {
  using heap = mr::new_delete_resource;
  mr::synchronized_pool_resource<heap> shared;
  const auto work = [&](int mark, bool& intact, const void*& own) {
    own = &mr::tls_pool(mr::get_global_resource<heap>());
    for (std::size_t size = 1; size < 2000; ++size) {
      const std::vector<int, mr::allocator<int, decltype(shared)>> marks(size % 50, mark, &shared);
      intact &= std::all_of(marks.begin(), marks.end(), [&](int seen) { return seen == mark; });
    }
  };
  bool intact[2] = {true, true};
  const void* own[2] = {};
  std::thread other([&] { work(1, intact[1], own[1]); });
  work(0, intact[0], own[0]);
  other.join();
  CHECK((intact[0] && intact[1]));
  CHECK(own[0] != own[1]);
  CHECK(own[0] == &mr::tls_pool<heap>());
}

TEST_CASE("a policy takes scratch from any allocator or resource") {
  cached_allocator cached;
  CHECK(sorts_with(impulse::par(cached)));
  CHECK(!cached.blocks.empty());
  CHECK(cached.returned == cached.blocks.size());

  tracking upstream;
  device_tracking fancy(&upstream);
  mr::disjoint_synchronized_pool_resource<device_tracking, impulse::host_memory_resource> blocks(
      &fancy, mr::get_global_resource<impulse::host_memory_resource>());
  CHECK(sorts_with(impulse::par(&blocks)));
  CHECK(upstream.requests == 1);

  mr::polymorphic_adaptor_resource<impulse::device_ptr<void>> any(&blocks);
  const mr::polymorphic_allocator<double, impulse::device_ptr<void>> constant(&any);
  CHECK(sorts_with(impulse::par(constant)));
  CHECK(upstream.requests == 1);

  CHECK(sorts_with(impulse::par(impulse::device_new_allocator<char>())));
  CHECK(sorts_with(impulse::host(cached)));
}

TEST_CASE("a vector's block always goes back to the resource that it came from") {
  tracking left;
  tracking right;
  device_tracking first(&left);
  device_tracking second(&right);
  tracked_vector<int> a({1, 2}, &first);
  tracked_vector<int> b({3}, &second);

  swap(a, b);
  CHECK(a.get_allocator().resource() == &second);
  a = b;
  CHECK(right.live.empty());

  const auto block = a.data();
  tracked_vector<int> same(std::move(a), &first);
  CHECK(same.data() == block);
  tracked_vector<int> other(std::move(same), &second);
  CHECK(right.live.size() == 1);
  b = std::move(other);
  CHECK(b.get_allocator().resource() == &second);
  CHECK(b == ints{1, 2});
}

TEST_CASE("on the CPU a device_vector holds strings") {
  const std::string longer(100, 'x');
  impulse::device_vector<std::string> words(1);
  words.push_back(longer);
  words.insert(words.begin(), 2, "a");
  words[1] = words[3];
  words[1] += "y";
  words.erase(words.begin() + 2);
  CHECK(impulse::host_vector<std::string>(words) == std::vector<std::string>{"a", longer + "y", longer});
}

TEST_CASE("a copy that throws while a vector grows leaves it as it was") {
  for (int allowed = 0; allowed < 6; ++allowed) {
    impulse::device_vector<fragile> vector(3);
    const std::vector<fragile> more(3);
    fragile::copies_left = allowed;
    CHECK_THROWS_AS(vector.insert(vector.begin() + 1, more.begin(), more.end()), std::runtime_error);
    CHECK(vector.size() == 3);
    CHECK(fragile::alive == 6);
  }
  CHECK(fragile::alive == 0);
}

TEST_CASE("default_init runs a default constructor, and no_init does not") {
  struct seven {
    int number = 7;
  };
  impulse::device_vector<seven> vector(2, seven{1});
  vector.clear();
  vector.resize(1, impulse::no_init);
  vector.resize(2, impulse::default_init);
  CHECK(static_cast<seven>(vector[0]).number == 1);
  CHECK(static_cast<seven>(vector[1]).number == 7);

  impulse::device_vector<int> numbers{5};
  numbers.clear();
  numbers.resize(1, impulse::default_init);
  CHECK(numbers == ints{5});
}

TEST_CASE("allocate_unique forwards its arguments, and frees its memory if a constructor throws") {
  tracking upstream;
  const mr::allocator<void, tracking> allocator(&upstream);
  const auto owner = impulse::allocate_unique<std::unique_ptr<int>>(allocator, std::make_unique<int>(3));
  CHECK(**owner == 3);

  fragile::copies_left = 0;
  CHECK_THROWS_AS(impulse::allocate_unique<fragile>(allocator, fragile()), std::runtime_error);
  CHECK(upstream.live.size() == 1);
  CHECK(fragile::alive == 0);
}

TEST_CASE("the host systems have Thrust's names") {
  static_assert(std::is_same_v<decltype(impulse::system::cpp::par), const impulse::host_t>);
  static_assert(std::is_same_v<decltype(impulse::omp::par), const impulse::cpu::par_t>);
  static_assert(std::is_same_v<impulse::pointer<int, impulse::omp::tag>, impulse::tbb::pointer<int>>);
  static_assert(std::is_same_v<impulse::pointer<int, impulse::device_system_tag>, impulse::device_ptr<int>>);
  static_assert(IMPULSE_DEVICE_SYSTEM != IMPULSE_DEVICE_SYSTEM_CUDA && IMPULSE_HOST_SYSTEM == IMPULSE_HOST_SYSTEM_CPP);

  impulse::omp::vector<int> vector = impulse::device_vector<int>{3, 1, 2};
  impulse::sort(impulse::tbb::par, vector.begin(), vector.end());
  CHECK(vector == ints{1, 2, 3});
  CHECK(vector.begin().base().get() == &vector[0]);
}

TEST_CASE("a system_error is made and read as Thrust's is") {
  const impulse::system_error error(EDOM, impulse::generic_category(), "while testing");
  CHECK(error.code() == impulse::errc::argument_out_of_domain);
  CHECK(std::string(error.what()).starts_with("while testing: "));
}
