// The entry point of the tests that mpirun starts. Every rank runs every case, in the same order.
#include <mpi.h>
#include <catch2/catch_session.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

#include <cstdlib>
#include <iostream>

namespace {

/// A rank that has failed a case may have left it early, and the others would wait for it for ever.
struct abort_listener : Catch::EventListenerBase {
  using EventListenerBase::EventListenerBase;

  void assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return;
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::cerr << result.getSourceInfo() << ": failed on rank " << rank << ": " << result.getExpressionInMacro()
              << "\n  " << result.getExpandedExpression().substr(0, 500) << ' ' << result.getMessage() << '\n';
    for (const auto& info : stats.infoMessages) std::cerr << "  " << info.message << '\n';
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(abort_listener)

int main(int argc, char** argv) {
  Catch::Session session;
  if (session.applyCommandLine(argc, argv) != 0) return EXIT_FAILURE;
  session.configData().runOrder = Catch::TestRunOrder::Declared;
  auto& filters = session.configData().testsOrTags;
  if (filters.empty()) filters.emplace_back("~[large]");

  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  const int failures = session.run();
  MPI_Finalize();
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
