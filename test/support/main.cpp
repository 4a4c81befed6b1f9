// The tests' entry point: Catch2's own, but a run that checked nothing never looks like one that passed.
#include <catch2/catch_session.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

#include <support/skip.h>

#include <cstdlib>

namespace {

bool all_skipped = false;

// Listing the tests starts no run, so it needs no GPU.
struct skip_listener : Catch::EventListenerBase {
  using EventListenerBase::EventListenerBase;

  void testRunStarting(const Catch::TestRunInfo&) override { support::skip_without_gpu(); }

  void testRunEnded(const Catch::TestRunStats& run) override {
    const Catch::Counts& cases = run.totals.testCases;
    all_skipped = cases.skipped > 0 && cases.skipped == cases.total() && run.totals.assertions.failed == 0;
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(skip_listener)

int main(int argc, char** argv) {
  Catch::Session session;
  if (session.applyCommandLine(argc, argv) != 0) return EXIT_FAILURE;
  auto& filters = session.configData().testsOrTags;
  if (filters.empty()) filters.emplace_back("~[large]");

  // Catch2 3.4 returns its count of failures, which could be taken for the code of a skip.
  if (session.run() == 0) return EXIT_SUCCESS;
  return all_skipped ? support::skipped : EXIT_FAILURE;
}
