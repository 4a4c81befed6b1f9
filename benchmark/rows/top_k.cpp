#include <rows/ranking.h>

#include <impulse/top_k.h>

namespace bench {
namespace {

void add_top(const char* variant, index k, shape distribution) {
  add_ranking("top_k", variant, [=](trial& row) {
    const u32* const keys = row.input<u32>(distribution);
    u32* const output = row.output<u32>();
    row.against(job::top_k{keys, k, output});
    return [=](auto policy, auto count) { impulse::top_k(policy, keys, keys + count, k, output, impulse::less<>{}); };
  });
}

const registration selections([] {
  add_top("1", 1, shape::uniform);
  add_top("32", 32, shape::uniform);
  add_top("1024", 1024, shape::uniform);
  add_top("1024sorted", 1024, shape::sorted);
  add_top("1024ties", 1024, shape::sixteen_values);
});

}  // namespace
}  // namespace bench
