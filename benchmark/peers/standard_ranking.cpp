#include <peers/ranking_jobs.h>

#include <algorithm>
#include <execution>

namespace bench {
namespace {

/// Offers `call(job, count)`.
template <class Job, class Call>
void offer(const char* name, Call call) {
  offers<Job>().emplace_back([=](trial& row, const Job& job) {
    row.add_peer({name, [=, count = row.count()] { return finish([&] { call(job, count); }, [] {}); }});
  });
}

template <class Compare>
void offer_record_sort() {
  offer<job::sort_records<Compare>>("std par_unseq", [](auto on, index n) {
    std::stable_sort(std::execution::par_unseq, on.records, on.records + n, Compare{});
  });
}

const registration ranking([] {
  offer_record_sort<job::key_less>();
  offer_record_sort<job::weight_then_key_less>();
  offer<job::top_k>("std serial", [](auto on, index n) {
    std::partial_sort_copy(on.keys, on.keys + n, on.output, on.output + on.k);
  });
  offer<job::segmented_sort>("std par", [](auto on, index /*count*/) {
    std::for_each(std::execution::par, on.offsets, on.offsets + on.segments,
                  [=](const int& offset) { std::sort(on.keys + offset, on.keys + (&offset)[1]); });
  });
});

}  // namespace
}  // namespace bench
