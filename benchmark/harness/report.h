// What the benchmark prints: a line for each row, then grids of ratios, then the scores.
#pragma once

#include <harness/rows.h>

namespace bench {

struct measurement {
  const row* of;
  double microseconds;
  std::vector<timing> peers;

  /// The peer of that name, or else the fastest.
  [[nodiscard]] const timing& peer(const std::string& name) const;

  /// Above 1 where Impulse is the faster.
  [[nodiscard]] double ratio_over(const std::string& name) const { return peer(name).microseconds / microseconds; }
  [[nodiscard]] double ratio() const { return ratio_over(of->rival); }
};

void print_line(const measurement& result);
void print_grids(const std::vector<measurement>& results);
void print_scores(const std::vector<measurement>& results);

}  // namespace bench
