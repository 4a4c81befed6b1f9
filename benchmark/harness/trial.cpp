#include <harness/trial.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <stdexcept>

namespace bench {
namespace {

using clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Blocks that earlier trials have finished with, by size. Allocating gigabytes takes longer than sorting them.
auto& spare_blocks() {
  static std::multimap<std::size_t, std::unique_ptr<void, void (*)(void*)>> blocks;
  return blocks;
}

constexpr std::size_t most_runs = 31;

/// Short runs are the noisy ones, and long ones the costly. The count is odd, so that the median is one of them.
bool enough(std::size_t runs, clock::duration spent) {
  return runs % 2 == 1 && (runs >= most_runs || (runs >= 5 && spent > 8ms) || (runs >= 3 && spent > 500ms));
}

}  // namespace

struct trial::result {
  double microseconds;
  answer returned;
  std::vector<u64> digests;
};

trial::~trial() {
  for (const auto& [bytes, memory] : blocks_) {
    spare_blocks().emplace(std::piecewise_construct, std::tuple(bytes), std::tuple(memory, &platform::release));
  }
}

void* trial::take(std::size_t bytes) {
  const std::size_t size = std::bit_ceil(std::max(bytes, sizeof(u64)));
  if (const auto fit = spare_blocks().lower_bound(size); fit != spare_blocks().end()) {
    blocks_.emplace_back(fit->first, fit->second.release());
    spare_blocks().erase(fit);
  } else {
    blocks_.emplace_back(size, platform::allocate(size));
  }
  return blocks_.back().second;
}

void trial::watch(std::function<void()> restore, std::function<u64()> digest) {
  restores_.push_back(std::move(restore));
  digests_.push_back(std::move(digest));
}

void* trial::watch(std::size_t element_bytes, const void* original) {
  void* const data = take(static_cast<std::size_t>(bound_) * element_bytes);
  // Every block holds whole words, so the padding can be restored and checked with the rest.
  const std::size_t words = (static_cast<std::size_t>(count_) * element_bytes + sizeof(u64) - 1) / sizeof(u64);
  const std::size_t bytes = words * sizeof(u64);
  watch([=] { original != nullptr ? platform::copy(data, original, bytes) : platform::set(data, 0xa5, bytes); },
        [=] { return platform::digest(static_cast<const u64*>(data), static_cast<index>(words)); });
  return data;
}

/// A CPU learns the branches of a small input that it meets again and again, so there each run gets fresh data.
std::size_t trial::data_sets() const {
  return platform::backend == platform::kind::cpu && count_ <= 1 << 17 ? most_runs + 1 : 1;
}

trial::result trial::run_once(const contender& runner, std::size_t data_set) const {
  if (data_sets() > 1) {
    for (const auto& generate : generators_) generate(data_set);
  }
  for (const auto& restore : restores_) restore();
  platform::synchronize();

  const auto start = clock::now();
  const answer returned = runner.run();
  const std::chrono::duration<double, std::micro> elapsed = clock::now() - start;

  result outcome{elapsed.count(), runner.collect ? runner.collect() : returned, {}};
  for (const auto& digest : digests_) outcome.digests.push_back(digest());
  return outcome;
}

std::vector<timing> trial::race(const contender& ours) const {
  std::vector<result> references(data_sets());
  for (std::size_t i = 0; i < references.size(); ++i) references[i] = run_once(peers_.front(), i);

  const auto checked_time = [&](const contender& runner, std::size_t run) {
    const result& expected = references[run % references.size()];
    const result outcome = run_once(runner, run % references.size());
    const auto differs = [&](const std::string& what) {
      return std::runtime_error(runner.name + " differs from " + peers_.front().name + " in " + what);
    };
    if (outcome.returned != expected.returned) {
      throw differs("its answer: " + std::to_string(outcome.returned) + ", not " + std::to_string(expected.returned));
    }
    for (std::size_t i = 0; i < digests_.size(); ++i) {
      if (outcome.digests[i] != expected.digests[i]) throw differs("output " + std::to_string(i + 1));
    }
    return outcome.microseconds;
  };

  const auto median = [&](const contender& runner) {
    checked_time(runner, 0);  // loads the kernels and grows the pools
    std::vector<double> times;
    for (const auto start = clock::now(); !enough(times.size(), clock::now() - start);) {
      times.push_back(checked_time(runner, times.size() + 1));
    }
    std::sort(times.begin(), times.end());
    return timing{runner.name, times[times.size() / 2]};
  };

  std::vector<timing> timings;
  timings.reserve(peers_.size() + 1);
  for (const contender& peer : peers_) timings.push_back(median(peer));
  timings.push_back(median(ours));
  return timings;
}

}  // namespace bench
