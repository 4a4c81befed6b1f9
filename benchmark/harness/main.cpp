// Each row is one Google Benchmark of one iteration, whose time is Impulse's median and whose counters are the peers'.
#include <harness/report.h>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <stdexcept>

namespace bench {
namespace {

struct run_log {
  std::vector<measurement> results;
  std::vector<std::string> failures;
};

struct no_peer : std::runtime_error {
  no_peer() : std::runtime_error("this build has no peer for it") {}
};

measurement measure(const row& wanted) {
  trial contest(wanted.count, wanted.bound);
  const contender ours = wanted.prepare(contest);
  if (!contest.has_peers()) throw no_peer();
  std::vector<timing> timings = contest.race(ours);
  const double microseconds = timings.back().microseconds;
  timings.pop_back();
  return {&wanted, microseconds, std::move(timings)};
}

void run_row(benchmark::State& state, const row& wanted, run_log& log) {
  for ([[maybe_unused]] auto iteration : state) {
    try {
      const measurement& result = log.results.emplace_back(measure(wanted));
      state.SetIterationTime(result.microseconds / 1e6);
      state.SetLabel("over " + result.peer(wanted.rival).name);
      state.counters["items"] = static_cast<double>(wanted.count);
      state.counters["ratio"] = result.ratio();
      for (const timing& peer : result.peers) state.counters[peer.name] = peer.microseconds;
      print_line(result);
    } catch (const no_peer& absence) {
      std::printf("%-48s left out: %s\n", wanted.name().c_str(), absence.what());
      state.SkipWithError(absence.what());
    } catch (const std::exception& failure) {
      std::printf("%-48s FAILED: %s\n", wanted.name().c_str(), failure.what());
      state.SkipWithError(failure.what());
      log.failures.push_back(wanted.name() + ": " + failure.what());
    }
    std::fflush(stdout);
  }
}

/// Google Benchmark gives the processor's clock, cores and caches, but not its name.
std::string processor() {
  std::ifstream description("/proc/cpuinfo");
  for (std::string line; std::getline(description, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

/// Stands in for Google Benchmark's table, since the rows print themselves.
class heading_only : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    benchmark::AddCustomContext("processor", processor());
    benchmark::AddCustomContext("device", platform::hardware());
    benchmark::AddCustomContext("compiler", platform::compiler());
    PrintBasicContext(&GetOutputStream(), context);
    GetOutputStream()
        << "\nMedian wall microseconds of Impulse, then of each peer; then a peer's time over Impulse's\n";
    return true;
  }

  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

int run(std::vector<char*> arguments) {
  // First, so that the user's own --benchmark_out overrides it.
  std::string json = std::string("--benchmark_out=") + arguments.front() + ".json";
  arguments.insert(arguments.begin() + 1, json.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  run_log log;
  std::stable_sort(rows().begin(), rows().end(), [](const row& a, const row& b) { return a.group < b.group; });
  for (const row& each : rows()) {
    benchmark::RegisterBenchmark(each.name().c_str(), [&](benchmark::State& state) { run_row(state, each, log); })
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
  heading_only reporter;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
  if (matched == 0) return 2;

  if (!log.results.empty()) {
    print_grids(log.results);
    print_scores(log.results);
  }
  if (log.failures.empty()) return 0;
  std::printf("\nFAILED rows, which the scores leave out: %zu. The first is %s\n", log.failures.size(),
              log.failures.front().c_str());
  return 1;
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
  try {
    return bench::run({arguments, arguments + count});
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "impulse_benchmark: %s\n", failure.what());
    return 1;
  }
}
