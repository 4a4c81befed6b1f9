#include <algorithm>
#include <execution>
#include <memory>
#include <numeric>

namespace library = std;

#include <tables/common.h>
#include <tables/standard_only.h>

namespace bench {
namespace {

const registration tables([] {
  const auto offer = [](std::string_view name, job::arrays /*unused*/, auto call) {
    job::offer_by_name(name, [=](trial& row, const job::from_table& on) {
      const auto add = [&](const char* peer, const auto& policy) {
        row.add_peer({peer, [=, &policy] { return finish([&] { return call(policy, on); }, [] {}); }});
      };
      add("std serial", std::execution::seq);
      add("std par_unseq", std::execution::par_unseq);
    });
  };
  common_searches(offer);
  common_moves(offer);
  common_merges(offer);
  standard_calls(offer);
});

}  // namespace
}  // namespace bench
