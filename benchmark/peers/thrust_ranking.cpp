#include <peers/ranking_jobs.h>
#include <peers/thrust.h>

#include <thrust/sort.h>

namespace bench {
namespace {

const registration ranking([] {
  offer_thrust<job::sort_records<job::key_less>, job::sort_records<job::weight_then_key_less>>(
      []<class Compare>(auto policy, job::sort_records<Compare> on, index n) {
        thrust::stable_sort(policy, on.records, on.records + n, Compare{});
      });
});

}  // namespace
}  // namespace bench
