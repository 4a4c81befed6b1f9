// The standard library under `par_unseq`, and on the smallest inputs serially too.
#pragma once

#include <harness/trial.h>

#include <execution>

namespace bench {

/// Offers `call(job, count)` under a name.
template <class Job, class Call>
void offer_loop(const char* name, Call call) {
  offers<Job>().emplace_back([=](trial& row, const Job& job) {
    row.add_peer({name, [=, count = row.count()] { return finish([&] { return call(job, count); }, [] {}); }});
  });
}

/// Offers `call(job, count, policy...)` for each `Job`.
template <class... Jobs, class Call>
void offer_standard(Call call) {
  const auto enter = [=](trial& row, const auto& job) {
    const index count = row.count();
    const auto parallel = [=] { return call(job, count, std::execution::par_unseq); };
    const auto serial = [=] { return call(job, count); };
    row.add_peer({"std par_unseq", [=] { return finish(parallel, [] {}); }});
    if (row.bound() <= 1024) row.add_peer({"std serial", [=] { return finish(serial, [] {}); }});
  };
  (offers<Jobs>().emplace_back(enter), ...);
}

}  // namespace bench
