// What a long-running program relies on: memory stays flat however many calls it queues and streams it makes.
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/reduce.h>

#include <catch2/catch_test_macros.hpp>

#include <support/heap.h>
#include <support/inputs.h>

namespace support {
namespace {

/// A round is three calls, each of which reads the result of the one before. No result is ever waited for, and the
/// stream only once in `lead` rounds.
void check_flat_memory(index rounds, index lead) {
  const guarded<int> numbers(iota(8));
  const guarded<int> kept(8);
  const guarded<int> total(1);
  impulse::stream stream;
  index warm = 0;
  index peak = 0;
  for (index round = 1; round <= rounds; ++round) {
    if (noise(round) % 100 == 0) {
      impulse::stream next;
      next.wait(stream);
      stream = std::move(next);
    }
    const auto policy = impulse::par_nosync.on(stream);
    const auto last = impulse::copy_if(policy, numbers.begin(), numbers.end(), kept.begin(), is_even{});
    impulse::store(policy, impulse::reduce(policy, kept.begin(), last), total.begin());

    if (round % lead == 0) stream.synchronize();
    if (round % (rounds / 20) == 0) (round <= rounds / 10 ? warm : peak) = std::max(peak, heap_in_use());
  }
  // The smallest block that could leak in each round takes 32 bytes.
  CHECK(peak - warm < 24 * rounds);
  CHECK(total.holds({0 + 2 + 4 + 6}));
}

}  // namespace

// In a run this short, a full queue would outweigh a leak.
TEST_CASE("calls with dropped results, on streams that come and go, run in flat memory") {
  check_flat_memory(many < 200'000 ? 4000 : 30'000, 20);
}

TEST_CASE("ten million calls run in flat memory, with never a wait", "[large]") {
  check_flat_memory(3'333'340, beyond_int);
}

}  // namespace support
