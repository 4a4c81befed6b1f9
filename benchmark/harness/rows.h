// The list of rows, and the sizes that they run at.
#pragma once

#include <harness/trial.h>

namespace bench {

struct row {
  std::string group;    ///< calls, matrix, pipeline, ...
  std::string subject;  ///< what is done, and on which type
  int power;            ///< the size is 2 to this power, or near it
  std::string variant;  ///< the way of calling, or the shape of the data
  index count;
  index bound;
  /// The peer that the row's ratio is taken over. Where there is none of that name, it is the fastest.
  std::string rival;
  /// Makes the data, brings in the peers, and returns Impulse's entry.
  std::function<contender(trial&)> prepare;

  [[nodiscard]] std::string size() const { return "2^" + std::to_string(power); }
  [[nodiscard]] std::string name() const { return group + "/" + subject + "/" + size() + "/" + variant; }
};

std::vector<row>& rows();

/// Those of `powers` that this platform runs.
std::vector<int> within_reach(std::vector<int> powers);

/// Just below and just above a power of two, by turns, so that no size suits a tile or a threshold by luck.
struct odd_size {
  int power;
  index count;
};

std::vector<odd_size> odd_sizes();

struct named_shape {
  shape distribution;
  const char* name;
};

std::vector<named_shape> matrix_shapes();

}  // namespace bench
