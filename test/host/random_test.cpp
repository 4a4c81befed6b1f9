// Numbers that are said to be Thrust's were recorded from Thrust 3.0.1.
#include <impulse/device_vector.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/random.h>
#include <impulse/shuffle.h>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

using ints = std::vector<int>;

template <class Engine>
std::uint64_t ten_thousandth() {
  Engine engine;
  for (int i = 1; i < 10000; ++i) engine();
  return engine();
}

template <class Ours, class Standard>
bool same_numbers() {
  for (const unsigned seed : {0U, 1U, 77U, 2147483647U}) {
    Ours ours(static_cast<typename Ours::result_type>(seed));
    Standard standard(static_cast<typename Standard::result_type>(seed));
    for (unsigned skip = 0; skip < 100; ++skip) {
      ours.discard(skip);
      standard.discard(skip);
      if (ours() != standard()) return false;
    }
  }
  return true;
}

template <class Word, Word A, Word C, Word M>
bool congruential_agrees() {
  return same_numbers<impulse::linear_congruential_engine<Word, A, C, M>,
                      std::linear_congruential_engine<Word, A, C, M>>();
}

template <class Distribution>
auto first_three(Distribution distribution) {
  impulse::minstd_rand engine(42);
  return std::vector{distribution(engine), distribution(engine), distribution(engine)};
}

template <std::uint32_t Draw>
struct stuck {
  using result_type = std::uint32_t;
  static constexpr result_type min = 0;
  static constexpr result_type max = 0xffffffff;

  result_type operator()() const { return Draw; }
};

ints rising(int count) {
  ints numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

ints shuffled(int count) {
  ints numbers = rising(count);
  impulse::shuffle(numbers.begin(), numbers.end(), impulse::minstd_rand(42));
  return numbers;
}

}  // namespace

TEST_CASE("the engines give the ten-thousandth numbers that the standard requires") {
  CHECK(ten_thousandth<impulse::minstd_rand0>() == 1043618065);
  CHECK(ten_thousandth<impulse::minstd_rand>() == 399268537);
  CHECK(ten_thousandth<impulse::ranlux24_base>() == 7937952);
  CHECK(ten_thousandth<impulse::ranlux24>() == 9901578);
}

TEST_CASE("the other engines give Thrust's") {
  CHECK(ten_thousandth<impulse::ranlux48_base>() == 192113843633948);
  CHECK(ten_thousandth<impulse::ranlux48>() == 88229545517833);
  CHECK(ten_thousandth<impulse::taus88>() == 3535848941);
  CHECK(impulse::taus88(42)() == 4366976);
  CHECK(impulse::ranlux48(42)() == 1787105321);
}

TEST_CASE("the engines agree with the standard's for any seed, skip and kind of modulus") {
  CHECK(same_numbers<impulse::minstd_rand, std::minstd_rand>());
  CHECK(same_numbers<impulse::ranlux24, std::ranlux24>());
  CHECK(congruential_agrees<std::uint32_t, 1664525, 1013904223, 0>());
  CHECK(congruential_agrees<std::uint32_t, 2147483646, 2147483646, 2147483647>());
  CHECK(congruential_agrees<std::uint32_t, 279470273, 5, 4294967291>());
  CHECK(congruential_agrees<std::uint64_t, 25214903917, 11, std::uint64_t{1} << 48>());
  CHECK(congruential_agrees<std::uint64_t, 13891176665706064842U, 3, 18446744073709551557U>());
}

TEST_CASE("a congruential engine skips any distance at once") {
  impulse::minstd_rand engine(9);
  engine.discard(2147483646ULL * 4000000000ULL);  // a whole number of periods
  CHECK(engine == impulse::minstd_rand(9));
}

TEST_CASE("the greatest mix of two engines is the greatest that occurs") {
  int wrong = 0;
  for (unsigned shifts = 0; shifts < 9; ++shifts) {
    for (std::uint8_t a = 0; a < 20; ++a) {
      for (std::uint8_t b = 0; b < 20; ++b) {
        unsigned most = 0;
        for (unsigned x = 0; x <= a; ++x) {
          for (unsigned y = 0; y <= b; ++y) most = std::max(most, x << shifts / 3 ^ y << shifts % 3);
        }
        wrong += impulse::detail::greatest_mix(a, shifts / 3, b, shifts % 3) != most;
      }
    }
  }
  CHECK(wrong == 0);
}

TEMPLATE_TEST_CASE("an engine skips, reseeds and survives being text", "", impulse::minstd_rand, impulse::ranlux24,
                   impulse::ranlux48_base, impulse::taus88) {
  TestType drawn(99);
  TestType skipped(99);
  for (const unsigned count : {0U, 23U, 1U, 22U, 50U}) {
    for (unsigned i = 0; i < count; ++i) drawn();
    skipped.discard(count);
    CHECK(skipped == drawn);
  }

  std::stringstream text;
  text << std::hex << drawn;
  TestType restored;
  CHECK(restored != drawn);
  text >> restored;
  CHECK(restored == drawn);
  CHECK(restored() == drawn());
  CHECK((text.flags() & std::ios::hex) == std::ios::hex);

  std::stringstream junk("junk");
  CHECK((junk >> restored).fail());
  CHECK(restored == drawn);

  drawn.seed(5);
  CHECK(drawn == TestType(5));
  drawn.seed();
  CHECK(drawn == TestType());
}

TEST_CASE("the distributions give Thrust's numbers") {
  CHECK(first_three(impulse::uniform_int_distribution<int>(-50, 50)) == ints{-49, 7, -24});
  CHECK(first_three(impulse::uniform_int_distribution<std::uint64_t>())[1] == 10539784522236647424U);
  CHECK(first_three(impulse::uniform_real_distribution<float>(-1, 3)) ==
        std::vector{-0.99622368812561035F, 1.2854514122009277F, 0.027237653732299805F});
  CHECK(first_three(impulse::uniform_real_distribution<double>(-1, 3)) ==
        std::vector{-0.99622370861119003, 1.2854514553076135, 0.027237691941892406});

  const auto normal = first_three(impulse::normal_distribution<double>(1, 2));
  CHECK(normal[0] == Catch::Approx(3.6032514239923317).epsilon(1e-14));
  CHECK(normal[1] == Catch::Approx(1.0154421079333904).epsilon(1e-14));
  CHECK(normal[2] == Catch::Approx(0.90679149802853087).epsilon(1e-14));
}

TEST_CASE("the extreme draws stay inside a distribution's bounds") {
  stuck<0> least;
  stuck<0xffffffff> most;
  CHECK(impulse::uniform_real_distribution<float>()(most) < 1);
  CHECK(std::isfinite(impulse::normal_distribution<float>()(most)));
  CHECK(impulse::uniform_int_distribution<int>(-10, -5)(most) == -5);
  CHECK(impulse::uniform_int_distribution<int>(-10, -5)(least) == -10);
  constexpr std::int64_t top = std::numeric_limits<std::int64_t>::max();
  CHECK(impulse::uniform_int_distribution<std::int64_t>(top - 3, top)(least) >= top - 3);
}

TEST_CASE("a distribution takes a standard engine, forgets its spare number and survives being text") {
  std::mt19937 twister(1);
  CHECK(impulse::uniform_real_distribution<double>()(twister) == static_cast<double>(std::mt19937(1)()) / 0x1p32);

  impulse::normal_distribution<double> normal(0.1, 1.0 / 3);
  impulse::minstd_rand engine(42);
  const double first = normal(engine);
  normal.reset();
  engine.seed(42);
  CHECK(normal(engine) == first);

  std::stringstream text;
  impulse::normal_distribution<double> restored;
  CHECK(restored != normal);
  text << normal;
  text >> restored;
  CHECK(restored == normal);
}

TEST_CASE("a shuffle gives Thrust's permutation") {
  CHECK(shuffled(10) == ints{7, 2, 9, 4, 3, 5, 8, 0, 6, 1});
  CHECK(shuffled(17) == ints{6, 2, 12, 13, 14, 15, 9, 11, 4, 10, 16, 3, 1, 5, 8, 0, 7});
  CHECK(shuffled(4096)[0] == 766);
  CHECK(shuffled(4097)[0] == 2712);

  const ints many = rising(70000);
  impulse::device_vector<int> on_device(many.begin(), many.end());
  impulse::minstd_rand engine(42);
  impulse::shuffle(on_device.begin(), on_device.end(), engine);
  const int* const first = on_device.data().get();
  ints result(first, first + many.size());
  CHECK(ints(first, first + 5) == ints{10743, 8607, 18869, 3713, 40781});
  std::sort(result.begin(), result.end());
  CHECK(result == many);

  impulse::minstd_rand expected(42);
  expected.discard(24);
  CHECK(engine == expected);
}

TEST_CASE("a shuffle moves rows that own memory") {
  ints numbers = rising(10);
  std::vector<std::string> words;
  for (const int number : numbers) words.emplace_back(static_cast<std::size_t>(30 + number), 'x');
  const auto rows = impulse::make_zip_iterator(numbers.begin(), words.begin());
  SECTION("on the host") { impulse::shuffle(rows, rows + 10, impulse::minstd_rand(42)); }
  SECTION("in parallel") { impulse::shuffle(impulse::cpu::par, rows, rows + 10, impulse::minstd_rand(42)); }
  CHECK(numbers == shuffled(10));
  for (std::size_t i = 0; i < 10; ++i) CHECK(std::ssize(words[i]) == 30 + numbers[i]);
}
