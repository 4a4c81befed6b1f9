#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/permutation_iterator.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/pinned_vector.h>
#include <impulse/sequence.h>
#include <impulse/transform.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/gate.h>
#include <support/inputs.h>
#include <support/ways.h>

#include <deque>
#include <iterator>
#include <list>
#include <sstream>
#include <string>
#include <thread>

namespace support {
namespace {

using ints = std::vector<int>;

struct increment {
  IMPULSE_HOST_DEVICE void operator()(int& number) const { ++number; }
};

struct halve {
  IMPULSE_HOST_DEVICE double operator()(int number) const { return number / 2.0; }
};

struct count_call {
  int* calls;

  IMPULSE_HOST_DEVICE int operator()(int position) const { return ++calls[position] + position; }
};

/// It would not compile on a proxy.
struct clear_first_part {
  template <class Record>
  IMPULSE_HOST_DEVICE void operator()(Record& element) const {
    element.parts[0] = 0;
  }
};

/// Gets (position, the element before, output), and must not read the element before the first.
struct copy_predecessor {
  template <class Tuple>
  IMPULSE_HOST_DEVICE void operator()(Tuple&& row) const {
    impulse::get<2>(row) = impulse::get<0>(row) == 0 ? -1 : int{impulse::get<1>(row)};
  }
};

/// Each call makes a row of 10 20 30 -1 of its own, with calls that cannot leave the thread.
struct write_row {
  int* rows;

  IMPULSE_HOST_DEVICE void operator()(int row) const {
    int* const first = rows + 4 * row;
    int tens[3];
    impulse::sequence(impulse::seq, tens, tens + 3, 9, 10);
    impulse::for_each(impulse::par, tens, tens + 3, increment{});
    impulse::fill_n(impulse::device, impulse::copy(impulse::seq, tens, tens + 3, first), 1, -1);
  }
};

#if defined(SUPPORT_REAL_GPU)
struct note_block_size {
  __device__ void operator()(int& threads) const { threads = static_cast<int>(blockDim.x); }
};
#endif

struct low_byte_of_third {
  IMPULSE_HOST_DEVICE std::uint8_t operator()(index i) const { return static_cast<std::uint8_t>(i / 3); }
};

}  // namespace

TEMPLATE_LIST_TEST_CASE("for_each visits each element once, and may change it", "", ways) {
  for (const shape given : shapes()) {
    CAPTURE(given);
    const ints values = random_ints(given.count, -1000, 1000);
    const array_for<int, TestType> data(values, given.shift);
    const auto last = TestType::end(data.begin(), given.count);
    CHECK(value_of(impulse::for_each(TestType::policy, data.begin(), last, increment{})) == data.end());
    CHECK(value_of(impulse::for_each_n(TestType::policy, data.begin(), last - data.begin(), increment{})) ==
          data.end());
    CHECK(data.holds(mapped(values, [](int n) { return n + 2; })));
  }
}

TEMPLATE_LIST_TEST_CASE("transform maps one range or two, however each is aligned", "", ways) {
  for (const shape given : shapes()) {
    CAPTURE(given);
    const ints left = random_ints(given.count, -1000, 1000, 1);
    const ints right = random_ints(given.count, -1000, 1000, 2);
    ints differences(left.size());
    std::transform(left.begin(), left.end(), right.begin(), differences.begin(), std::minus<>{});
    const array_for<int, TestType> first(left, given.shift);
    const array_for<int, TestType> second(right, given.shift / 2);
    const array_for<double, TestType> halves(given.count, given.shift / 3);
    const auto last = TestType::end(first.begin(), given.count);

    CHECK(value_of(impulse::transform(TestType::policy, first.begin(), last, halves.begin(), halve{})) == halves.end());
    CHECK(halves.holds(mapped(left, halve{})));

    impulse::transform(TestType::policy, first.begin(), last, second.begin(), second.begin(), impulse::minus<>{});
    CHECK(second.holds(differences));
    CHECK(first.holds(left));
  }
}

TEMPLATE_LIST_TEST_CASE("transform calls its function once an element", "", ways) {
  for (const shape given : few_shapes(many)) {
    CAPTURE(given);
    const array_for<int, TestType> calls(tabulate(given.count, [](index) { return 0; }));
    const array_for<int, TestType> output(given.count, given.shift);
    const impulse::counting_iterator<int> zero(0);
    impulse::transform(TestType::policy, zero, TestType::end(zero, given.count), output.begin(),
                       count_call{calls.raw()});
    CHECK(calls.holds(tabulate(given.count, [](index) { return 1; })));
    CHECK(output.holds(mapped(iota(given.count), [](int n) { return n + 1; })));
  }
}

TEMPLATE_LIST_TEST_CASE("fill, sequence and copy write their range and nothing else", "", ways) {
  for (const shape given : shapes()) {
    CAPTURE(given);
    const array_for<std::uint8_t, TestType> bytes(given.count, given.shift);
    const auto bytes_end = TestType::end(bytes.begin(), given.count);
    impulse::fill(TestType::policy, bytes.begin(), bytes_end, std::uint8_t{7});
    CHECK(bytes.holds(tabulate(given.count, [](index) { return std::uint8_t{7}; })));
    CHECK(value_of(impulse::fill_n(TestType::policy, bytes.begin(), bytes_end - bytes.begin(), std::uint8_t{9})) ==
          bytes.end());
    CHECK(bytes.holds(tabulate(given.count, [](index) { return std::uint8_t{9}; })));

    const array_for<int, TestType> numbers(given.count, given.shift);
    const auto numbers_end = TestType::end(numbers.begin(), given.count);
    impulse::sequence(TestType::policy, numbers.begin(), numbers_end);
    CHECK(numbers.holds(iota(given.count)));
    impulse::sequence(TestType::policy, numbers.begin(), numbers_end, 100, -3);
    const ints falling = mapped(iota(given.count), [](int n) { return 100 - 3 * n; });
    CHECK(numbers.holds(falling));

    const array_for<int, TestType> copied(given.count, given.shift / 2);
    CHECK(value_of(impulse::copy(TestType::policy, numbers.begin(), numbers_end, copied.begin())) == copied.end());
    CHECK(copied.holds(falling));
  }
}

TEMPLATE_TEST_CASE("copy and fill move elements of any size and alignment", "", three_bytes, half_kilobyte,
                   cache_line) {
  for (const shape given : few_shapes()) {
    CAPTURE(given);
    const auto values = random_bits<TestType>(given.count);
    const guarded<TestType> from(values, given.shift);
    const guarded<TestType> to(given.count);
    impulse::copy(from.begin(), from.end(), to.begin());
    CHECK(to.holds(values));

    const TestType one = random_bits<TestType>(1, 5).front();
    impulse::fill(from.begin(), from.end(), one);
    CHECK(from.holds(std::vector<TestType>(values.size(), one)));
  }
}

TEST_CASE("a generic function gets the elements themselves") {
  const guarded<three_bytes> data({{{1, 2, 3}}, {{4, 5, 6}}});
  impulse::for_each(data.begin(), data.end(), clear_first_part{});
  CHECK(data.holds({{{0, 2, 3}}, {{0, 5, 6}}}));
}

TEST_CASE("sequence computes each term from its position, in a type that is wide enough") {
  const guarded<std::int64_t> wide(5000);
  impulse::sequence(wide.begin(), wide.end(), 1, 1'000'000);
  CHECK(wide.holds(tabulate(5000, [](index i) { return std::int64_t{1 + i * 1'000'000}; })));

  const guarded<double> quarters(3);
  impulse::sequence(quarters.begin(), quarters.end(), 1, 0.25);
  CHECK(quarters.holds({1, 1.25, 1.5}));
}

TEST_CASE("a count of zero or less touches nothing") {
  const guarded<int> data(4);
  for (const int count : {0, -3}) {
    CHECK(impulse::fill_n(data.begin(), count, 1) == data.begin());
    CHECK(impulse::for_each_n(data.begin(), count, increment{}) == data.begin());
    CHECK(impulse::copy_n(data.begin() + 2, count, data.begin()) == data.begin());
  }
  CHECK(data.holds({}));
}

TEST_CASE("copy goes between ordinary, pinned and device memory, with or without a policy") {
  const auto round_trip = [](const ints& values, auto... policy) {
    const auto count = std::ssize(values);
    const guarded<int> device(count, 1);
    impulse::pinned_vector<int> pinned(values.size());
    const guarded<int, memory::host> host(count, 1);

    CHECK(value_of(impulse::copy(policy..., values.begin(), values.end(), device.begin())) == device.end());
    CHECK(device.holds(values));
    CHECK(value_of(impulse::copy(policy..., device.begin(), device.end(), pinned.begin())) == pinned.end());
    impulse::synchronize(impulse::par);
    CHECK(ints(pinned.begin(), pinned.end()) == values);
    device.assign({});
    CHECK(value_of(impulse::copy_n(policy..., pinned.begin(), count, device.begin())) == device.end());
    CHECK(device.holds(values));
    impulse::copy_n(policy..., device.begin(), count, host.begin());
    CHECK(host.holds(values));
  };
  for (const shape given : few_shapes()) {
    CAPTURE(given);
    const ints values = random_ints(given.count, -1000, 1000);
    round_trip(values);
    round_trip(values, impulse::par);
    round_trip(values, impulse::par_eager);
    round_trip(values, impulse::par_nosync);
  }
}

TEST_CASE("copy converts elements on the way to and from the device") {
  const ints values = random_ints(4097, -1000, 1000);
  const auto widened = mapped(values, [](int n) { return static_cast<double>(n); });
  const guarded<double> doubles(4097);
  impulse::copy(values.begin(), values.end(), doubles.begin());
  CHECK(doubles.holds(widened));

  const guarded<int> numbers(values);
  const guarded<double, memory::host> host(4097);
  impulse::copy(numbers.begin(), numbers.end(), host.begin());
  CHECK(host.holds(widened));
}

TEST_CASE("copy takes any iterator of the host") {
  const guarded<int> device(3);
  const std::list<int> list{1, 2, 3};
  CHECK(impulse::copy(list.begin(), list.end(), device.begin()) == device.end());
  CHECK(device.holds({1, 2, 3}));

  const std::deque<int> deque{4, 5, 6};
  impulse::copy(deque.begin(), deque.end(), device.begin());
  CHECK(device.holds({4, 5, 6}));

  const ints vector{9, 8, 7};
  impulse::copy(vector.rbegin(), vector.rend(), device.begin());
  CHECK(device.holds({7, 8, 9}));

  const std::vector<bool> bits{true, false, true};
  impulse::copy(bits.begin(), bits.end(), device.begin());
  CHECK(device.holds({1, 0, 1}));

  std::istringstream text("10 11 12 13");
  impulse::copy_n(std::istream_iterator<int>(text), 3, device.begin());
  CHECK(device.holds({10, 11, 12}));
  CHECK(*std::istream_iterator<int>(text) == 13);

  std::list<int> overwritten(3);
  CHECK(impulse::copy(device.begin(), device.end(), overwritten.begin()) == overwritten.end());
  CHECK(overwritten == std::list<int>{10, 11, 12});

  ints appended{0};
  impulse::copy(device.begin(), device.end(), std::back_inserter(appended));
  CHECK(appended == ints{0, 10, 11, 12});

  std::ostringstream printed;
  impulse::copy(device.begin(), device.end(), std::ostream_iterator<int>(printed, " "));
  CHECK(printed.str() == "10 11 12 ");
}

TEST_CASE("a queued copy has finished with a list or an inserter when it returns") {
  const guarded<int> device(3);
  std::list<int> list{4, 5, 6};
  const auto last = impulse::copy(impulse::par_nosync, list.begin(), list.end(), device.begin());
  list.clear();
  impulse::copy(impulse::par_nosync, device.begin(), last, std::front_inserter(list));
  CHECK(list == std::list<int>{6, 5, 4});
}

TEST_CASE("copy reads and writes through fancy iterators") {
  const guarded<int> source(ints{10, 20, 30, 40});
  const guarded<int> order(ints{2, 0, 3, 1});
  const guarded<int> left(4);
  const guarded<int> right(4);

  const auto gathered = impulse::make_permutation_iterator(source.begin(), order.begin());
  impulse::copy_n(impulse::make_zip_iterator(gathered, impulse::make_counting_iterator(5)), 4,
                  impulse::make_zip_iterator(left.begin(), impulse::make_reverse_iterator(right.end())));
  CHECK(left.holds({30, 10, 40, 20}));
  CHECK(right.holds({8, 7, 6, 5}));

  std::vector<double> halves(4);
  impulse::copy_n(impulse::make_transform_iterator(source.begin(), halve{}), 4, halves.begin());
  CHECK(halves == std::vector<double>{5, 10, 15, 20});

  const auto nowhere = impulse::make_discard_iterator();
  CHECK(impulse::copy_n(impulse::make_constant_iterator(1), 4, nowhere) - nowhere == 4);
}

TEST_CASE("copy between a zip on the host and one on the device") {
  const ints numbers{1, 2, 3};
  const std::vector<double> halves{0.5, 1, 1.5};
  const guarded<int> left(3);
  const guarded<double> right(3);
  const auto on_device = impulse::make_zip_iterator(left.begin(), right.begin());
  impulse::copy_n(impulse::make_zip_iterator(numbers.begin(), halves.begin()), 3, on_device);
  CHECK(left.holds(numbers));
  CHECK(right.holds(halves));

  ints numbers_back(3);
  std::vector<double> halves_back(3);
  impulse::copy_n(on_device, 3, impulse::make_zip_iterator(numbers_back.begin(), halves_back.begin()));
  CHECK(numbers_back == numbers);
  CHECK(halves_back == halves);
}

TEST_CASE("a queued copy waits for ordinary host memory, and not for pinned memory") {
  const impulse::stream stream;
  const auto policy = impulse::par_nosync.on(stream);
  const impulse::pinned_vector<int> sent{1, 2, 3};
  impulse::pinned_vector<int> received(3);
  const guarded<int> device(3);
  const auto there_and_back = [&] {
    impulse::copy(policy, sent.begin(), sent.end(), device.begin());
    return impulse::copy(policy, device.begin(), device.end(), received.begin());
  };
  static_cast<void>(there_and_back().get());
  std::fill(received.begin(), received.end(), 0);
  ints ordinary(3);

  gate shut(stream.native_handle());
  {
    const impulse::no_wait_scope scope;
    CHECK_FALSE(there_and_back().ready());
    CHECK_THROWS_AS(impulse::copy(policy, ordinary.begin(), ordinary.end(), device.begin()), impulse::would_wait);
    CHECK_THROWS_AS(impulse::copy(policy, device.begin(), device.end(), ordinary.begin()), impulse::would_wait);
  }
  CHECK(shut.open());
  stream.synchronize();
  CHECK(ints(received.begin(), received.end()) == ints{1, 2, 3});
}

TEST_CASE("a zip reads an element only when the function uses it") {
  // The first predecessor lies so far outside the array that a read of it would fault.
  const guarded<index> places(tabulate(1000, [](index i) { return i == 0 ? -(index{1} << 43) : i - 1; }));
  const guarded<int> numbers(iota(1000));
  const guarded<int> output(1000);
  const auto before = impulse::make_permutation_iterator(numbers.begin(), places.begin());
  impulse::for_each_n(impulse::make_zip_iterator(numbers.begin(), before, output.begin()), 1000, copy_predecessor{});
  CHECK(output.holds(mapped(iota(1000), [](int i) { return i - 1; })));
}

TEST_CASE("block_size sets the threads of a block, and leaves the result alone") {
  const auto check = [](auto policy) {
    for (const shape given : few_shapes()) {
      CAPTURE(policy.threads_per_block, given);
      const guarded<int> data(iota(given.count), given.shift);
      impulse::for_each(policy, data.begin(), data.end(), increment{});
      CHECK(data.holds(mapped(iota(given.count), [](int n) { return n + 1; })));
#if defined(SUPPORT_REAL_GPU)
      impulse::for_each(policy, data.begin(), data.end(), note_block_size{});
      CHECK(data.holds(tabulate(given.count, [](index) { return decltype(policy)::threads_per_block; })));
#endif
    }
  };
#if defined(SUPPORT_REAL_GPU)
  check(impulse::par.block_size<32>());
#else
  check(impulse::par.block_size<64>());  // the simulated GPU runs whole warps only
#endif
  check(impulse::par_nosync.block_size<1024>());
}

TEST_CASE("host, and no policy on host iterators, call the function in order on the calling thread") {
  const ints values = iota(many);
  ints seen;
  const auto note = [&, caller = std::this_thread::get_id()](int n) {
    if (std::this_thread::get_id() == caller) seen.push_back(n);
    return n;
  };
  impulse::for_each(impulse::host, values.begin(), values.end(), note);
  CHECK((seen == values));

  seen.clear();
  ints output(values.size());
  CHECK(impulse::transform(values.begin(), values.end(), output.begin(), note) == output.end());
  CHECK((seen == values));
  CHECK((output == values));
}

TEST_CASE("the host's policies take lists, and types that own memory") {
  std::list<std::string> words(2);
  const std::string word(100, 'x');
  impulse::fill(words.begin(), words.end(), word);
  std::vector<std::string> copied;
  impulse::copy(impulse::seq, words.begin(), words.end(), std::back_inserter(copied));
  CHECK(copied == std::vector<std::string>{word, word});

  std::list<int> numbers(3);
  impulse::sequence(numbers.begin(), numbers.end(), 4);
  CHECK(numbers == std::list<int>{4, 5, 6});
}

TEST_CASE("element-wise calls work inside a kernel") {
  const guarded<int> rows(4 * 300);
  impulse::for_each_n(impulse::make_counting_iterator(0), 300, write_row{rows.raw()});
  CHECK(rows.holds(mapped(iota(4 * 300), [](int i) { return i % 4 == 3 ? -1 : 10 + i % 4 * 10; })));
}

TEST_CASE("transform keeps the result of a device lambda that declares no return type") {
  const guarded<int> input(ints{1, 2, 3});
  const guarded<double> output(3);
  impulse::transform(input.begin(), input.end(), output.begin(), [] SUPPORT_DEVICE_LAMBDA(int n) { return n / 2.0; });
  CHECK(output.holds({0.5, 1, 1.5}));
}

TEST_CASE("transform reaches past 2^32 elements", "[large]") {
  const impulse::counting_iterator<index> zero(0);
  impulse::device_vector<std::uint8_t> bytes(beyond_unsigned, impulse::no_init);
  CHECK(impulse::transform(zero, zero + beyond_unsigned, bytes.begin(), low_byte_of_third{}) == bytes.end());
  for (const index end : {index{100}, beyond_int, beyond_unsigned}) {
    std::vector<std::uint8_t> tail(100);
    impulse::copy_n(bytes.begin() + (end - 100), 100, tail.begin());
    CHECK(tail == tabulate(100, [&](index i) { return low_byte_of_third{}(end - 100 + i); }));
  }
}

}  // namespace support
