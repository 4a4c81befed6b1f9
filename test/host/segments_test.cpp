// Histograms, run lengths and segmented folds on the types and iterators that only the host is asked to handle.
#include <impulse/histogram.h>
#include <impulse/run_length.h>
#include <impulse/segmented_reduce.h>
#include <impulse/segmented_scan.h>

#include <catch2/catch_test_macros.hpp>

#include <list>
#include <string>

namespace {

using ints = std::vector<int>;
using strings = std::vector<std::string>;

}  // namespace

TEST_CASE("segmented folds concatenate strings") {
  const strings letters{"a", "b", "c", "d"};
  const ints offsets{0, 3, 3, 4};
  strings joined;
  impulse::segmented_reduce(letters.begin(), letters.end(), offsets.begin(), offsets.end(), std::back_inserter(joined));
  CHECK(joined == strings{"abc", "", "d"});
  joined.resize(4);
  impulse::segmented_exclusive_scan(impulse::par, letters.begin(), letters.end(), offsets.begin(), offsets.end(),
                                    joined.begin(), std::string(">"));
  CHECK(joined == strings{">", ">a", ">ab", ">"});
}

TEST_CASE("segmented folds widen to their output") {
  const std::vector<std::uint8_t> ones(1000, 1);
  const ints offsets{0, 1000};
  ints sums(1000);
  impulse::segmented_inclusive_scan(ones.begin(), ones.end(), offsets.begin(), offsets.end(), sums.begin());
  CHECK(sums.back() == 1000);
}

TEST_CASE("run lengths of strings in a list go there and back") {
  const std::list<std::string> words{"no", "no", "yes", "no"};
  strings values;
  std::vector<std::size_t> lengths;
  impulse::run_length_encode(words.begin(), words.end(), std::back_inserter(values), std::back_inserter(lengths));
  CHECK(values == strings{"no", "yes", "no"});
  std::list<std::string> again(4);
  CHECK(impulse::run_length_decode(values.begin(), values.end(), lengths.begin(), again.begin(), again.end()) ==
        again.end());
  CHECK(again == words);
}

TEST_CASE("lengths whose sum overflows exceed any capacity") {
  const ints values{1, 2, 3};
  const std::vector<std::uint64_t> lengths{1, UINT64_MAX, UINT64_MAX};
  ints output(3);
  CHECK_THROWS_AS(impulse::run_length_decode(impulse::par, values.begin(), values.end(), lengths.begin(),
                                             output.begin(), output.end()),
                  impulse::capacity_exceeded);
  CHECK(output == ints{1, 2, 2});
}

TEST_CASE("edges may be of any ordered type, and integers are compared by value") {
  const std::list<std::string> names{"ann", "zoe", "max", "bob", "~"};
  const strings initials{"a", "m", "{"};
  ints counts(2);
  impulse::histogram(names.begin(), names.end(), initials.begin(), initials.end(), counts.begin());
  CHECK(counts == ints{2, 2});

  const ints numbers{-1, 0, 5};
  const std::vector<std::uint64_t> edges{0, 5, UINT64_MAX};
  impulse::histogram(numbers.begin(), numbers.end(), edges.begin(), edges.end(), counts.begin());
  CHECK(counts == ints{1, 1});
}
