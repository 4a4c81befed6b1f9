#pragma once

#include <peers/ranking_jobs.h>
#include <rows/add.h>

namespace bench {

/// A row of the group "sorts" under `par` for each odd size from 2^16 on, beside the fastest peer.
template <class Prepare>
void add_ranking(const char* subject, const std::string& variant, Prepare prepare) {
  for (const odd_size size : odd_sizes()) {
    if (size.power < 16) continue;
    rows().push_back({"sorts", subject, size.power, variant, size.count, size.count, "",
                      [=](trial& row) { return mode::par::enter(row, prepare(row)); }});
  }
}

}  // namespace bench
