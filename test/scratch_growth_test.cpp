#include <impulse/memory_resource.h>

#include <catch2/catch_test_macros.hpp>

#include <support/trial.h>

namespace support {

// Measuring runs nothing, so the ranges need no memory behind them.
TEST_CASE("the scratch of every row of the catalogue grows no faster than its input") {
  REQUIRE_FALSE(family::all().empty());
  const guarded<int> arrays(index{6} * capacity);
  for (const family* each : family::all()) {
    for (const algorithm& row : each->rows()) {
      INFO(row.call.name << '(' << row.call.arguments << ')');
      const auto scratch = [&](index count) {
        return static_cast<index>(impulse::scratch_bytes(impulse::par_nosync, [&](impulse::par_nosync_t measurer) {
          return row.call.queued(measurer, lay_out(arrays.begin(), count, 1));
        }));
      };
      constexpr index count = index{1} << 22;
      const index tenfold = scratch(10 * count);
      CHECK(tenfold <= 11 * scratch(count) + (1 << 20));
      // A position of eight bytes beside each key of four, and a second copy of both, are the most that any needs.
      CHECK(tenfold <= 10 * count * 26);
    }
  }
}

}  // namespace support
