#include <impulse/random/linear_congruential_engine.h>
#include <impulse/shuffle.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

namespace support {
namespace {

/// A plain loop over the cipher, which test/host/random_test.cpp holds to Thrust's permutations.
void shuffle_into(const host_operands& on, int* to) {
  const std::vector<int> items(on.first, on.last);
  impulse::minstd_rand engine(5);
  const auto keys = impulse::detail::draw_keys(engine);
  const int bits = impulse::detail::cipher_width(on.count);
  for (index place = 0; place < index{1} << bits; ++place) {
    const index source = impulse::detail::encipher(place, bits, keys);
    if (source < on.count) *to++ = items[static_cast<std::size_t>(source)];
  }
}

// clang-format off
const family shuffles{
    {CALL(shuffle, known, on.first, on.last, impulse::minstd_rand(5)), SAME_AS(shuffle_into(on, on.first);)},
    {CALL(shuffle_copy, known, on.first, on.last, on.output, impulse::minstd_rand(5)),
     SAME_AS(shuffle_into(on, on.output);)},
};
// clang-format on

}  // namespace

TEST_CASE("the shuffles keep every promise") { check_promises(shuffles); }

}  // namespace support
