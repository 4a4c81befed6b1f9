// The project's speed targets, each a summary of the ratios of some rows.
#include <harness/report.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <regex>

namespace bench {
namespace {

enum class summary { geometric_mean, worst };
using enum summary;

using ratio_of = std::function<double(const measurement&)>;

struct score {
  const char* label;
  const char* rows;  ///< a regular expression for their whole names
  summary taken;
  double target;
  ratio_of ratio = &measurement::ratio;
};

/// So that the easy shapes cannot carry the score.
double capped(const measurement& result) { return std::min(result.ratio(), 4.0); }

double over_vendor(const measurement& result) {
  return result.ratio_over(platform::backend == platform::kind::hip ? "rocPRIM" : "CUB");
}

double over_serial_allowance(const measurement& result) {
  return (1.2 * result.peer("std serial").microseconds + 0.1) / result.microseconds;
}

std::vector<score> gpu_scores() {
  return {
      {"sort matrix, cells capped at 4", "matrix/.*", geometric_mean, 2.0, capped},
      {"sort matrix, worst cell", "matrix/.*", worst, 0.9},
      {"uniform u32 at 2^28", "matrix/u32/2.28/uniform", worst, 1.5},
      {"uniform u64 at 2^28", "matrix/u64/2.28/uniform", worst, 2.5},
      {"uniform u32 pairs at 2^28", "matrix/u32_pairs/2.28/uniform", worst, 1.25},
      {"uniform u64 pairs at 2^28", "matrix/u64_pairs/2.28/uniform", worst, 2.3},
      {"comparator sort over the vendor's, worst", "sorts/comparator/.*", worst, 1.0, over_vendor},
      {"by(projection) from 2^24, worst", "sorts/by/2.2[48]/.*", worst, 2.0},
      {"top_k over the vendor's sort, 2^28, worst", "sorts/top_k/2.28/.*", worst, 5.0},
      {"segmented sort over the vendor's, worst", "sorts/segmented/.*", worst, 1.0},
      {"pipeline as a plan, 16-bit ids", "pipeline/ids16/.*/plan", geometric_mean, 2.5},
      {"pipeline as a plan, 32-bit ids", "pipeline/ids32/.*/plan", geometric_mean, 2.5},
      {"pipeline under par_nosync, 16-bit ids", "pipeline/ids16/.*/par_nosync", geometric_mean, 2.0},
      {"pipeline under par_nosync, 32-bit ids", "pipeline/ids32/.*/par_nosync", geometric_mean, 2.0},
      {"one blocking call up to 2^16", "calls/(reduce|scan|copy_if|reduce_by_key|sort)/[uf]32/2.1[026]/par",
       geometric_mean, 2.0},
      {"folds and copy_if over the vendor's, 2^28",
       "calls/(reduce|scan|copy_if|reduce_by_key)/[uf]32/2.28/(?!sparse).*", worst, 0.95, over_vendor},
      {"any call, worst", "calls/.*/(?!sparse)\\w+", worst, 0.95},
      {"the other algorithms", "algorithms/.*", geometric_mean, 1.0},
      {"the other algorithms, worst", "algorithms/.*", worst, 0.95},
      {"1 GiB from pageable memory", "transfer/to_device/.*", worst, 2.0},
      {"1 GiB to pageable memory", "transfer/to_host/.*", worst, 1.5},
  };
}

std::vector<score> cpu_scores() {
  return {
      {"sort of uniform u32 at 2^24", "matrix/u32/2.24/uniform", worst, 5.0},
      {"sort at 2^24, all keys and shapes", "matrix/[uf](32|64)/2.24/.*", geometric_mean, 3.0},
      {"sort_by_key of uniform u32 at 2^24", "matrix/u32_pairs/2.24/uniform", worst, 3.0},
      {"sort_by_key at 2^24, all keys and shapes", "matrix/.*_pairs/2.24/.*", geometric_mean, 3.0},
      {"copy_if at 2^24", "calls/copy_if/u32/2.24/par", worst, 4.0},
      {"scan at 2^24, worst", "calls/scan/.*/2.24/par", worst, 1.5},
      {"reduce_by_key at 2^24, worst", "calls/reduce_by_key/.*/2.24/par", worst, 1.5},
      {"any call at 2^24, worst", "(calls/.*/2.24/par|(matrix|sorts)/.*/2.24/.*)", worst, 0.95},
      {"the other algorithms at 2^24", "algorithms/.*/2.24/par", geometric_mean, 1.0},
      {"the other algorithms at 2^24, worst", "algorithms/.*/2.24/par", worst, 0.95},
      {"1.2 x serial std + 100 ns over ours, 2^10", "calls/(?!reduce_by_key|copy_if/counting).*/2.10/par", worst, 1.0,
       over_serial_allowance},
  };
}

void print_score(const score& wanted, const std::vector<measurement>& results) {
  const std::regex pattern(wanted.rows);
  std::vector<std::pair<double, std::string>> ratios;
  double logarithms = 0;
  for (const measurement& result : results) {
    if (!std::regex_match(result.of->name(), pattern)) continue;
    logarithms += std::log(ratios.emplace_back(wanted.ratio(result), result.of->name()).first);
  }
  if (ratios.empty()) return;

  const auto& [least, where] = *std::min_element(ratios.begin(), ratios.end());
  const double value = wanted.taken == worst ? least : std::exp(logarithms / static_cast<double>(ratios.size()));
  std::printf("%-42s %6.2f %6.2f %5zu", wanted.label, value, wanted.target, ratios.size());
  if (wanted.taken == worst && ratios.size() > 1) std::printf("  %s", where.c_str());
  std::printf("\n");
}

}  // namespace

void print_scores(const std::vector<measurement>& results) {
  std::printf("\n%-42s %6s %6s %5s\n", "scores, of the rows that ran", "ratio", "target", "rows");
  for (const score& wanted : platform::backend == platform::kind::cpu ? cpu_scores() : gpu_scores()) {
    print_score(wanted, results);
  }
}

}  // namespace bench
