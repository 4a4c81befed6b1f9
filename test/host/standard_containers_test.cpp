// The policy-less forms on lists, strings and inserters, and the CPU's threads on elements that own memory.
#include <impulse/adjacent_difference.h>
#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/gather.h>
#include <impulse/generate.h>
#include <impulse/partition.h>
#include <impulse/reduce.h>
#include <impulse/remove.h>
#include <impulse/replace.h>
#include <impulse/reverse.h>
#include <impulse/rotate.h>
#include <impulse/scan.h>
#include <impulse/scatter.h>
#include <impulse/swap.h>
#include <impulse/transform.h>
#include <impulse/uninitialized_copy.h>
#include <impulse/uninitialized_fill.h>
#include <impulse/unique.h>

#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <list>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>

namespace support {
namespace {

using ints = std::vector<int>;
using strings = std::vector<std::string>;

bool is_short(const std::string& word) { return word.size() < 25; }

}  // namespace

TEST_CASE("the algorithms that rearrange take a list") {
  using list = std::list<int>;
  list numbers{1, 1, 2, 3, 3, 4, 5, 6};
  CHECK(impulse::unique_count(numbers.begin(), numbers.end()) == 6);
  numbers.erase(impulse::unique(numbers.begin(), numbers.end()), numbers.end());
  CHECK(*impulse::partition(numbers.begin(), numbers.end(), is_even{}) == 1);
  CHECK(numbers == list{2, 4, 6, 1, 3, 5});
  impulse::reverse(numbers.begin(), numbers.end());
  CHECK(*impulse::rotate(numbers.begin(), std::next(numbers.begin(), 2), numbers.end()) == 5);
  CHECK(numbers == list{1, 6, 4, 2, 5, 3});
  impulse::replace(numbers.begin(), numbers.end(), 4, 6);
  numbers.erase(impulse::remove(numbers.begin(), numbers.end(), 6), numbers.end());
  CHECK(numbers == list{1, 2, 5, 3});
  impulse::adjacent_difference(numbers.begin(), numbers.end(), numbers.begin());
  CHECK(numbers == list{1, 1, 3, -2});

  list others{1, 2, 3, 4};
  impulse::inclusive_scan_by_key(numbers.begin(), numbers.end(), others.begin(), others.begin());
  impulse::swap_ranges(numbers.begin(), numbers.end(), others.begin());
  CHECK(numbers == list{1, 3, 3, 4});
  CHECK(others == list{1, 1, 3, -2});
}

TEST_CASE("outputs may be inserters") {
  const ints numbers{1, 1, 2, 3, 4};
  ints even;
  ints odd;
  impulse::partition_copy(numbers.begin(), numbers.end(), std::back_inserter(even), std::back_inserter(odd), is_even{});
  CHECK(even == ints{2, 4});
  impulse::unique_copy(odd.begin(), odd.end(), std::back_inserter(even));
  impulse::replace_copy(odd.begin(), odd.end(), std::back_inserter(even), 3, 9);
  CHECK(even == ints{2, 4, 1, 3, 1, 1, 9});
}

TEST_CASE("inputs may be read from a stream") {
  using numbers = std::istream_iterator<int>;
  std::istringstream text("1 2 3 4");
  ints even;
  impulse::copy_if(numbers(text), numbers(), std::back_inserter(even), is_even{});
  CHECK(even == ints{2, 4});

  std::istringstream more("5 6 7");
  std::ostringstream written;
  impulse::copy(numbers(more), numbers(), std::ostream_iterator<int>(written, ","));
  CHECK(written.str() == "5,6,7,");

  std::istringstream last("5 6 7");
  CHECK(impulse::reduce(numbers(last), numbers()) == 18);
}

TEST_CASE("generate calls one generator in order on the host") {
  ints numbers(4);
  impulse::generate(numbers.begin(), numbers.end(), [next = 0]() mutable { return next++; });
  CHECK(numbers == ints{0, 1, 2, 3});
}

TEST_CASE("replace_copy converts the element and the replacement to the output's type, not to each other's") {
  const std::vector<std::int64_t> whole{(std::int64_t{1} << 53) + 1, 0};
  std::vector<std::int64_t> exact(2);
  impulse::replace_copy(whole.begin(), whole.end(), exact.begin(), 0, 2.0F);
  CHECK(exact == std::vector<std::int64_t>{whole[0], 2});
  std::vector<double> real(1);
  impulse::replace_copy(whole.begin() + 1, whole.end(), real.begin(), 0, 0.5);
  CHECK(real[0] == 0.5);
  impulse::replace_copy(whole.begin() + 1, whole.end(), std::back_inserter(real), 0, 0.25);
  CHECK(real[1] == 0.25);
}

TEST_CASE("the CPU's threads rearrange strings") {
  const strings words =
      mapped(random_ints(50'000, 20, 29), [](int size) { return std::string(static_cast<std::size_t>(size), 'x'); });
  strings actual = words;
  strings expected = words;

  SECTION("partition") {
    impulse::partition(impulse::cpu::par, actual.begin(), actual.end(), is_short);
    std::stable_partition(expected.begin(), expected.end(), is_short);
  }
  SECTION("unique") {
    actual.erase(impulse::unique(impulse::cpu::par, actual.begin(), actual.end()), actual.end());
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  }
  SECTION("adjacent_difference") {
    impulse::adjacent_difference(impulse::cpu::par, actual.begin(), actual.end(), actual.begin(), std::plus<>{});
    std::adjacent_difference(words.begin(), words.end(), expected.begin(), std::plus<>{});
  }
  CHECK(actual == expected);
}

TEST_CASE("unique_copy compares elements before they are moved") {
  strings words{"a", "a", "b", "b"};
  strings heads;
  impulse::unique_copy(std::make_move_iterator(words.begin()), std::make_move_iterator(words.end()),
                       std::back_inserter(heads));
  CHECK(heads == strings{"a", "b"});
}

TEST_CASE("a value that refers to an element of the range is read before the range changes") {
  impulse::device_vector<int> numbers{3, 1, 3, 2};
  impulse::replace(numbers.begin(), numbers.end(), numbers[0], 9);
  CHECK(numbers == impulse::device_vector<int>{9, 1, 9, 2});
  numbers.erase(impulse::remove(impulse::par_nosync, numbers.begin(), numbers.end(), numbers[0]).get(), numbers.end());
  CHECK(numbers == impulse::device_vector<int>{1, 2});
}

TEST_CASE("the CPU's threads select and fold runs onto their own input") {
  ints actual = random_ints(1 << 20, 0, 3);
  ints expected = actual;
  SECTION("copy_if") {
    actual.erase(impulse::copy_if(impulse::cpu::par, actual.begin(), actual.end(), actual.begin(), is_even{}),
                 actual.end());
    std::erase_if(expected, std::not_fn(is_even{}));
  }
  SECTION("reduce_by_key") {
    ints sums(actual.size());
    const auto ends = impulse::reduce_by_key(impulse::cpu::par, actual.begin(), actual.end(), sums.begin(),
                                             actual.begin(), sums.begin());
    actual.erase(ends.first, actual.end());
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  }
  CHECK(actual == expected);
}

TEST_CASE("a callable that throws leaks no element that was set aside") {
  using owner = std::shared_ptr<int>;
  const owner shared = std::make_shared<int>();
  std::vector<owner> owners(50'000, shared);
  owners[40'000] = nullptr;
  const auto fails_at_null = [](const owner& held) { return held ? false : throw std::domain_error("null"); };
  CHECK_THROWS_AS(impulse::partition(impulse::cpu::par, owners.begin(), owners.end(), fails_at_null),
                  std::domain_error);
  CHECK(shared.use_count() == 50'000);

  const auto keep_later = [&](const owner& later, const owner& /*earlier*/) {
    return fails_at_null(later) ? nullptr : later;
  };
  CHECK_THROWS_AS(
      impulse::adjacent_difference(impulse::cpu::par, owners.begin(), owners.end(), owners.begin(), keep_later),
      std::domain_error);
  CHECK(shared.use_count() == 50'000);
}

TEST_CASE("the uninitialized algorithms construct what they write") {
  const strings words{std::string(100, 'a'), "b"};
  std::allocator<std::string> allocator;
  std::string* const memory = allocator.allocate(4);
  std::fill_n(reinterpret_cast<unsigned char*>(memory), 4 * sizeof(std::string), 0xA5);
  impulse::uninitialized_fill_n(impulse::uninitialized_copy(words.begin(), words.end(), memory), 2, words[0]);
  CHECK(strings(memory, memory + 4) == strings{words[0], "b", words[0], words[0]});
  std::destroy_n(memory, 4);
  allocator.deallocate(memory, 4);
}

}  // namespace support
