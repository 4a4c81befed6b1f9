// Adds the rows of a table (tables/table.h).
#pragma once

#include <rows/add.h>

#include <impulse/adjacent_difference.h>
#include <impulse/binary_search.h>
#include <impulse/count.h>
#include <impulse/equal.h>
#include <impulse/extrema.h>
#include <impulse/find.h>
#include <impulse/gather.h>
#include <impulse/generate.h>
#include <impulse/heap.h>
#include <impulse/inner_product.h>
#include <impulse/logical.h>
#include <impulse/merge.h>
#include <impulse/mismatch.h>
#include <impulse/partial_sort.h>
#include <impulse/partition.h>
#include <impulse/random.h>
#include <impulse/remove.h>
#include <impulse/replace.h>
#include <impulse/reverse.h>
#include <impulse/rotate.h>
#include <impulse/scan.h>
#include <impulse/scatter.h>
#include <impulse/search.h>
#include <impulse/sequence.h>
#include <impulse/set_operations.h>
#include <impulse/shuffle.h>
#include <impulse/sort.h>
#include <impulse/swap.h>
#include <impulse/tabulate.h>
#include <impulse/transform.h>
#include <impulse/transform_scan.h>
#include <impulse/uninitialized_copy.h>
#include <impulse/uninitialized_fill.h>
#include <impulse/unique.h>

namespace library = impulse;

#include <tables/standard_only.h>
#include <tables/thrust_only.h>

namespace bench {

inline constexpr auto add_from_table = [](const char* name, job::arrays data, auto call) {
  add_modes<mode::par, mode::par_nosync, mode::plan>("algorithms", name, {10, 16, 20, 24, 28}, [=](trial& row) {
    const u32* const first = row.input<u32>(data.of_first);
    const u32* const other = row.input<u32>(data.of_other);
    const job::from_table on{name,
                             row.count(),
                             row.count() / 2,
                             first,
                             first + row.count(),
                             other,
                             data.written > 0 ? row.in_place(first) : nullptr,
                             data.written > 1 ? row.in_place(other) : nullptr};
    row.against(on);
    return [=](auto policy, index /*count*/) { return call(policy, on); };
  });
};

}  // namespace bench
