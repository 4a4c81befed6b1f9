#include <rows/sort.h>

namespace bench {
namespace {

const registration sorts([] {
  add_sorts("sorts", "comparator", {{shape::uniform, "uniform"}}, [](trial& row, shape distribution) {
    u32* const keys = row.in_place(row.input<u32>(distribution));
    row.against(job::comparator_sort{keys});
    return [=](auto policy, auto count) { impulse::sort(policy, keys, keys + count, job::opaque_less{}); };
  });
});

}  // namespace
}  // namespace bench
