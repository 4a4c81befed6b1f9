#include <peers/ranking_jobs.h>
#include <peers/standard.h>

#include <algorithm>

namespace bench {
namespace {

template <class Compare>
void offer_record_sort() {
  offer_loop<job::sort_records<Compare>>("std par_unseq", [](auto on, index n) {
    std::stable_sort(std::execution::par_unseq, on.records, on.records + n, Compare{});
  });
}

const registration ranking([] {
  offer_record_sort<job::key_less>();
  offer_record_sort<job::weight_then_key_less>();
  offer_loop<job::top_k>("std serial", [](auto on, index n) {
    std::partial_sort_copy(on.keys, on.keys + n, on.output, on.output + on.k);
  });
  offer_loop<job::segmented_sort>("std par", [](auto on, index /*count*/) {
    std::for_each(std::execution::par, on.offsets, on.offsets + on.segments,
                  [=](const int& offset) { std::sort(on.keys + offset, on.keys + (&offset)[1]); });
  });
});

}  // namespace
}  // namespace bench
