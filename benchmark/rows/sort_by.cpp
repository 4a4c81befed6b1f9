#include <rows/ranking.h>

#include <impulse/sort.h>
#include <impulse/transform.h>

namespace bench {
namespace {

struct make_record {
  BENCH_HOST_DEVICE job::record operator()(u64 word, f32 weight) const {
    return {static_cast<u32>(word), weight, word};
  }
};

struct weight_and_key {
  BENCH_HOST_DEVICE auto operator()(const job::record& r) const { return impulse::make_tuple(r.weight, r.key); }
};

/// The peers sort by `Compare`, which is the same order.
template <class Compare, class Projection>
void add_by(const char* variant, Projection projection) {
  add_ranking("by", variant, [=](trial& row) {
    auto* const original = row.scratch<job::record>(row.count());
    const u64* const words = row.input<u64>(shape::uniform);
    const f32* const weights = row.input<f32>(shape::normal);
    const auto make = [=, count = row.count()] {
      impulse::transform(impulse::par, words, words + count, weights, original, make_record{});
    };
    row.watch(make, [] { return u64{0}; });  // the inputs may be fresh for each run
    job::record* const records = row.in_place(original);
    row.against(job::sort_records<Compare>{records});
    return [=](auto policy, auto count) { impulse::sort(policy, records, records + count, impulse::by(projection)); };
  });
}

const registration sorts([] {
  add_by<job::key_less>("u32", &job::record::key);
  add_by<job::weight_then_key_less>("f32+u32", weight_and_key{});
});

}  // namespace
}  // namespace bench
