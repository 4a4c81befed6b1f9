#include <rows/ranking.h>
#include <rows/segments.h>

#include <impulse/segmented_sort.h>

namespace bench {
namespace {

const registration sorts([] {
  for (const segment_mix lengths : segment_mixes) {
    add_ranking("segmented", lengths.name, [=](trial& row) {
      const std::vector<int> ends = lengths.offsets(row.count());
      const job::segmented_sort on{row.in_place(row.input<u32>(shape::uniform)), on_device(row, ends),
                                   static_cast<int>(ends.size() - 1)};
      row.against(on);
      return [=](auto policy, auto count) {
        impulse::segmented_sort(policy, on.keys, on.keys + count, on.offsets, on.offsets + on.segments + 1);
      };
    });
  }
});

}  // namespace
}  // namespace bench
