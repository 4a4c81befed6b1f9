// The searches, counts and comparisons, on the ranges and element types that only the host has.
#include <impulse/count.h>
#include <impulse/device_vector.h>
#include <impulse/equal.h>
#include <impulse/extrema.h>
#include <impulse/find.h>
#include <impulse/inner_product.h>
#include <impulse/is_partitioned.h>
#include <impulse/is_sorted.h>
#include <impulse/logical.h>
#include <impulse/mismatch.h>
#include <impulse/reduce.h>
#include <impulse/search.h>

#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>

#include <forward_list>
#include <sstream>
#include <string>

namespace support {
namespace {

template <class Range>
Range bits_of(unsigned word, int length) {
  const auto bits = tabulate(length, [&](index i) { return static_cast<int>(word >> i & 1); });
  return Range(bits.begin(), bits.end());
}

/// Every text of up to six bits, against every pattern of up to three.
template <class Range, class Policy>
void check_small_texts(Policy policy) {
  for (unsigned text_word = 1; text_word < 128; ++text_word) {
    const auto text = bits_of<Range>(text_word, static_cast<int>(std::bit_width(text_word)) - 1);
    const auto first = text.begin();
    const auto last = text.end();
    CAPTURE(text_word);
    CHECK(impulse::adjacent_find(policy, first, last) == std::adjacent_find(first, last));
    CHECK(impulse::is_sorted_until(policy, first, last) == std::is_sorted_until(first, last));
    CHECK(impulse::is_partitioned(policy, first, last, is_even{}) == std::is_partitioned(first, last, is_even{}));
    for (int count = -1; count < 8; ++count) {
      CHECK(impulse::search_n(policy, first, last, count, 1) == std::search_n(first, last, count, 1));
    }
    for (unsigned word = 1; word < 16; ++word) {
      const auto pattern = bits_of<Range>(word, static_cast<int>(std::bit_width(word)) - 1);
      const auto from = pattern.begin();
      const auto to = pattern.end();
      CAPTURE(word);
      CHECK(impulse::search(policy, first, last, from, to) == std::search(first, last, from, to));
      CHECK(impulse::find_end(policy, first, last, from, to) == std::find_end(first, last, from, to));
      CHECK(impulse::find_first_of(policy, first, last, from, to) == std::find_first_of(first, last, from, to));
      CHECK(impulse::lexicographical_compare(policy, first, last, from, to) == (text < pattern));
    }
  }
}

/// Has no default constructor, and operators that a proxy of it would not find.
struct priced {
  int price;

  explicit priced(int given) : price(given) {}
  bool operator<(const priced& other) const { return price < other.price; }
  bool operator==(const priced& other) const { return price == other.price; }
};

}  // namespace

TEST_CASE("the searches agree with the standard's on every small text") {
  check_small_texts<std::vector<int>>(impulse::par);
  check_small_texts<std::vector<int>>(impulse::seq);
  check_small_texts<std::forward_list<int>>(impulse::host);
}

TEST_CASE("questions take a list of strings, with no policy") {
  const std::forward_list<std::string> words{"fig", "apple", "pear", "apple", std::string(100, 'z')};
  const std::vector<std::string> others{"fig", "apple", "plum", "", ""};
  const auto first = words.begin();
  const auto last = words.end();
  const auto is_short = [](const std::string& word) { return word.size() < 10; };
  CHECK(impulse::find(first, last, "pear") == std::next(first, 2));
  CHECK(impulse::find(others.begin(), others.end(), std::string("plum")) == others.begin() + 2);
  CHECK(impulse::count(first, last, "apple") == 2);
  CHECK_FALSE(impulse::all_of(first, last, is_short));
  CHECK(impulse::partition_point(first, last, is_short) == std::next(first, 4));
  CHECK(*impulse::mismatch(first, last, others.begin()).second == "plum");
  CHECK(impulse::equal(others.begin(), others.begin() + 2, first));
  CHECK(impulse::minmax_element(first, last) == impulse::make_pair(std::next(first), std::next(first, 4)));
  CHECK(impulse::max_element(impulse::par, others.begin(), others.end()) == others.begin() + 2);
}

TEST_CASE("a search of a stream reads it only as far as the match") {
  using reader = std::istream_iterator<int>;
  std::istringstream text("1 3 4 5 7 9");
  CHECK(*impulse::find_if(reader(text), reader(), is_even{}) == 4);
  const std::vector<int> rest{5, 7, 9};
  CHECK(impulse::equal(reader(text), reader(), rest.begin()));
}

TEST_CASE("host calls a predicate in order, and not past the match") {
  const std::vector<int> numbers = iota(1000);
  std::vector<int> seen;
  CHECK(impulse::any_of(numbers.begin(), numbers.end(), [&](int number) {
    seen.push_back(number);
    return number == 300;
  }));
  CHECK(seen == iota(301));
}

TEST_CASE("questions take records, through proxies or not, and zips") {
  const impulse::device_vector<priced> goods(std::vector<priced>{priced(4), priced(2), priced(9)});
  CHECK(impulse::min_element(goods.begin(), goods.end()) == goods.begin() + 1);
  CHECK(impulse::max_element(impulse::seq, goods.begin(), goods.end()) == goods.begin() + 2);
  CHECK(impulse::find(goods.begin(), goods.end(), goods[2]) == goods.begin() + 2);
  CHECK(impulse::is_sorted_until(impulse::seq, goods.begin(), goods.end()) == goods.begin() + 1);

  const impulse::device_vector<int> major{1, 2, 2};
  const impulse::device_vector<float> minor{9, 3, 4};
  const auto pairs = impulse::make_zip_iterator(major.begin(), minor.begin());
  CHECK(impulse::max_element(pairs, pairs + 3) == pairs + 2);
  CHECK(impulse::find(pairs, pairs + 3, impulse::make_tuple(2, 3.0F)) == pairs + 1);
  CHECK(impulse::is_sorted(pairs, pairs + 3));
}

TEST_CASE("inner_product and reduce_into compute in the widest type that they are given") {
  const std::vector<int> large(3, 2'000'000'000);
  CHECK(impulse::inner_product(large.begin(), large.begin() + 2, large.begin(), std::int64_t{0}) ==
        8'000'000'000'000'000'000);
  const std::forward_list<double> halves(3, 0.5);
  CHECK(impulse::inner_product(halves.begin(), halves.end(), halves.begin(), 0) == 0.75);
  std::int64_t sum = 0;
  impulse::reduce_into(large.begin(), large.end(), &sum);
  CHECK(sum == 6'000'000'000);
}

TEST_CASE("min and max give the first of a tie") {
  const int a = 3;
  const int b = 3;
  CHECK(&impulse::min(a, b) == &a);
  CHECK(&impulse::max(a, b) == &a);
  const auto by_tens = [](int x, int y) { return x / 10 < y / 10; };
  CHECK(impulse::min({25, 12, 11}, by_tens) == 12);
  CHECK(impulse::max({12, 21, 25}, by_tens) == 21);
}

}  // namespace support
