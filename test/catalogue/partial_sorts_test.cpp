#include <impulse/argsort.h>
#include <impulse/partial_sort.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

#include <numeric>

namespace support {
namespace {

/// Its ties do not show, so an unstable reference will do.
struct downwards {
  IMPULSE_HOST_DEVICE bool operator()(int a, int b) const { return b < a; }
};

/// The ranges of the rows below go this far past `last`, so that `last` is a position within them.
constexpr index beyond = 1500;

int* order_by_tens(const host_operands& on) {
  std::iota(on.output, on.output + on.count, 0);
  std::stable_sort(on.output, on.output + on.count, [&](int a, int b) { return by_tens{}(on.first[a], on.first[b]); });
  return on.output + on.count;
}

// clang-format off
const family partial_sorts{
    {CALL(argsort, known, on.first, on.last, on.output, by_tens{}), SAME_AS(return order_by_tens(on);)},
    {CALL(nth_element, known, on.first, on.last, on.last + beyond, downwards{}),
     SAME_AS(std::nth_element(on.first, on.last, on.last + beyond, downwards{});
             std::fill(on.first, on.last, unspecified);
             std::fill(on.last + 1, on.last + beyond, unspecified);)},
    {CALL(partial_sort, known, on.first, on.last, on.last + beyond, downwards{}),
     SAME_AS(std::partial_sort(on.first, on.last, on.last + beyond, downwards{});
             std::fill(on.last, on.last + beyond, unspecified);)},
    {CALL(partial_sort_copy, known, on.first, on.last, on.output, on.output + 100, downwards{}),
     SAME_AS(return std::partial_sort_copy(on.first, on.last, on.output, on.output + 100, downwards{});)},
};
// clang-format on

}  // namespace

TEST_CASE("the partial sorts keep every promise") { check_promises(partial_sorts); }

}  // namespace support
