#include <harness/report.h>

#include <algorithm>
#include <cstdio>
#include <map>

namespace bench {
namespace {

void add_once(std::vector<std::string>& labels, const std::string& label) {
  if (std::find(labels.begin(), labels.end(), label) == labels.end()) labels.push_back(label);
}

/// The matrix has a column for each shape, and the other groups one for each size.
void print_grid(const std::string& group, const std::vector<measurement>& results) {
  std::vector<std::string> lines;
  std::vector<std::string> columns;
  std::map<std::pair<std::string, std::string>, double> ratios;
  int width = static_cast<int>(group.size()) + 1;
  const bool by_shape = group == "matrix";
  for (const measurement& result : results) {
    const row& at = *result.of;
    if (at.group != group) continue;
    const std::string line = at.subject + " " + (by_shape ? at.size() : at.variant);
    const std::string column = by_shape ? at.variant : at.size();
    add_once(lines, line);
    add_once(columns, column);
    ratios[{line, column}] = result.ratio();
    width = std::max(width, static_cast<int>(line.size()));
  }

  const int cell = by_shape ? 7 : 5;
  std::printf("\n%-*s", width, (group + "/").c_str());
  for (const std::string& column : columns) std::printf(" %*s", cell, column.c_str());
  for (const std::string& line : lines) {
    std::printf("\n%-*s", width, line.c_str());
    for (const std::string& column : columns) {
      const auto found = ratios.find({line, column});
      found == ratios.end() ? std::printf(" %*s", cell, "-") : std::printf(" %*.2f", cell, found->second);
    }
  }
  std::printf("\n");
}

}  // namespace

const timing& measurement::peer(const std::string& name) const {
  const auto named = std::find_if(peers.begin(), peers.end(), [&](const timing& one) { return one.name == name; });
  if (named != peers.end()) return *named;
  return *std::min_element(peers.begin(), peers.end(),
                           [](const timing& a, const timing& b) { return a.microseconds < b.microseconds; });
}

void print_line(const measurement& result) {
  std::printf("%-48s %10.2f", result.of->name().c_str(), result.microseconds);
  for (const timing& peer : result.peers) std::printf(" | %s %9.2f", peer.name.c_str(), peer.microseconds);
  std::printf(" | %5.2fx %s\n", result.ratio(), result.peer(result.of->rival).name.c_str());
}

void print_grids(const std::vector<measurement>& results) {
  std::vector<std::string> groups;
  for (const measurement& result : results) add_once(groups, result.of->group);
  for (const std::string& group : groups) print_grid(group, results);
}

}  // namespace bench
