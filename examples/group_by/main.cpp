// SELECT shop, SUM(amount) AS total FROM sales WHERE amount > 0 GROUP BY shop ORDER BY total DESC, shop
//
// The query is recorded once, within a budget that is known beforehand, and launched on one batch after another. How
// many rows pass the filter, and how many groups they make, differs every time and stays on the device.
#include <impulse/buffer.h>
#include <impulse/copy.h>
#include <impulse/memory_resource.h>
#include <impulse/pinned_vector.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <random>
#include <vector>

namespace {

constexpr std::size_t rows = 30'000;
constexpr unsigned shop_count = 2'000;

/// Two columns in pinned memory, which queued work can read and write without the host.
struct table {
  impulse::pinned_vector<std::int64_t> shops = impulse::pinned_vector<std::int64_t>(rows);
  impulse::pinned_vector<std::int64_t> amounts = impulse::pinned_vector<std::int64_t>(rows);
};

struct is_sale {
  IMPULSE_HOST_DEVICE bool operator()(std::int64_t amount) const { return amount > 0; }
};

/// Returns the number of groups. In a plan the buffers belong to the plan, so a launch allocates nothing.
template <impulse::execution_policy Policy>
auto query(Policy policy, const table& batch, table& ranking) {
  impulse::buffer<std::int64_t> shops(policy, rows), amounts(policy, rows), groups(policy, rows), totals(policy, rows);

  const auto shops_end =
      impulse::copy_if(policy, batch.shops.begin(), batch.shops.end(), batch.amounts.begin(), shops.begin(), is_sale{});
  impulse::copy_if(policy, batch.amounts.begin(), batch.amounts.end(), amounts.begin(), is_sale{});

  impulse::sort_by_key(policy, shops.begin(), shops_end, amounts.begin());
  const auto [groups_end, totals_end] =
      impulse::reduce_by_key(policy, shops.begin(), shops_end, amounts.begin(), groups.begin(), totals.begin());

  // Every sort is stable, so shops whose totals tie stay in order.
  impulse::sort_by_key(policy, totals.begin(), totals_end, groups.begin(), impulse::greater<>{});
  impulse::copy(policy, groups.begin(), groups_end, ranking.shops.begin());
  return impulse::copy(policy, totals.begin(), totals_end, ranking.amounts.begin()) - ranking.amounts.begin();
}

using groups = std::vector<std::pair<std::int64_t, std::int64_t>>;

groups serial_query(const table& batch) {
  std::map<std::int64_t, std::int64_t> totals;
  for (std::size_t row = 0; row < rows; ++row) {
    if (batch.amounts[row] > 0) totals[batch.shops[row]] += batch.amounts[row];
  }
  groups ranked(totals.begin(), totals.end());
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  return ranked;
}

/// The rows that are no sales are refunds.
void fill_batch(table& batch, unsigned percent_sales) {
  std::mt19937 random(percent_sales);
  for (std::size_t row = 0; row < rows; ++row) {
    batch.shops[row] = static_cast<std::int64_t>(random() % shop_count);
    const auto amount = static_cast<std::int64_t>(1 + random() % 100);
    batch.amounts[row] = random() % 100 < percent_sales ? amount : -amount;
  }
}

}  // namespace

int main() try {
  table batch, ranking;
  const auto on_batch = [&](auto policy) { return query(policy, batch, ranking); };

  const impulse::stream stream;
  const auto policy = impulse::par_nosync.on(stream);
  const impulse::memory_budget budget(impulse::scratch_bytes(policy, on_batch));
  auto plan = impulse::compile(policy.with(budget), on_batch);
  std::cout << "The plan holds " << plan.scratch_bytes() << " bytes for batches of " << rows << " rows.\n";

  for (const unsigned percent_sales : {0U, 1U, 10U, 50U, 100U}) {
    fill_batch(batch, percent_sales);
    groups ranked(static_cast<std::size_t>(plan.launch().get()));
    for (std::size_t i = 0; i < ranked.size(); ++i) ranked[i] = {ranking.shops[i], ranking.amounts[i]};
    if (ranked != serial_query(batch)) throw std::logic_error("the plan and the serial query disagree");

    std::cout << percent_sales << "% sales: " << ranked.size() << " shops";
    if (!ranked.empty()) std::cout << ", led by shop " << ranked[0].first << " with " << ranked[0].second;
    std::cout << '\n';
  }
  std::cout << "The serial version agrees.\n";
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "group_by: " << error.what() << '\n';
  return EXIT_FAILURE;
}
