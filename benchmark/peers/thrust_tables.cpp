#include <peers/thrust.h>

#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/inner_product.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/transform_scan.h>
#include <thrust/uninitialized_copy.h>
#include <thrust/uninitialized_fill.h>
#include <thrust/unique.h>

namespace library = thrust;

#include <tables/thrust_only.h>

namespace bench {
namespace {

const registration tables([] {
  const auto offer = [](std::string_view name, job::arrays /*unused*/, auto call) {
    job::offer_by_name(name, thrust_entry([=](auto policy, auto on, index /*count*/) { return call(policy, on); }));
  };
  common_searches(offer);
  common_moves(offer);
  common_merges(offer);
  thrust_searches(offer);
  thrust_moves(offer);
  thrust_merges(offer);
});

}  // namespace
}  // namespace bench
