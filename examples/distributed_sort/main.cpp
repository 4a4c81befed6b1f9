// mpirun -n RANKS distributed_sort [VISITS A RANK]
//
// Each rank holds a stretch of a log of visits to pages. The ranks sort the log
// by page, count each page's visits, and find the most visited. The first page
// alone has about half of them, and still every rank ends with its even share.
// --8<-- [start:includes]
#include <impulse/device_vector.h>
#include <impulse/mpi.h>
// --8<-- [end:includes]
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/transform.h>

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "bind_to_gpu.h"

namespace {

using number = std::int64_t;

/// Every other visit is to page 0, and the rest are spread over pages 1 to
/// 1,000.
struct page_of_visit {
  IMPULSE_HOST_DEVICE number operator()(number visit) const { return visit % 2 == 0 ? 0 : 1 + visit / 2 * 37 % 1000; }
};

number visits_per_rank(int argc, char** argv) {
  number visits = 100'000;
  if (argc == 1) return visits;
  const std::string_view text = argv[1];
  const auto [end, error] = std::from_chars(text.begin(), text.end(), visits);
  if (argc > 2 || error != std::errc{} || end != text.end() || visits < 0) {
    throw std::invalid_argument("usage: distributed_sort [VISITS A RANK]");
  }
  return visits;
}

void run(number visits) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const impulse::counting_iterator<number> first(rank * visits);
  impulse::device_vector<number> times(first, first + visits);
  impulse::device_vector<number> pages(times.size()), distinct(times.size()), counts(times.size());
  impulse::transform(times.begin(), times.end(), pages.begin(), page_of_visit{});

  // --8<-- [start:use]
  // The sort is stable, so each page's visits stay in order of time.
  const auto report = impulse::mpi::sort_by_key(impulse::par, MPI_COMM_WORLD, pages, times);

  // A page whose visits span several ranks is counted once, on the first of
  // them.
  const auto [distinct_end, counts_end] =
      impulse::mpi::reduce_by_key(impulse::par, MPI_COMM_WORLD, pages.begin(), pages.end(),
                                  impulse::make_constant_iterator(number{1}), distinct.begin(), counts.begin());

  const number total = impulse::mpi::reduce(impulse::par, MPI_COMM_WORLD, counts.begin(), counts_end);
  const number most =
      impulse::mpi::reduce(impulse::par, MPI_COMM_WORLD, counts.begin(), counts_end, number{0}, impulse::maximum<>{});
  // --8<-- [end:use]

  // Each line is written whole, so that the ranks' lines do not mingle.
  std::string line = "Rank " + std::to_string(rank) + " has " + std::to_string(pages.size()) + " visits";
  if (!pages.empty()) line += " to pages " + std::to_string(pages.front()) + " to " + std::to_string(pages.back());
  std::cout << line + ", counts " + std::to_string(distinct_end - distinct.begin()) + " pages, and sent " +
                   std::to_string(report.bytes_sent) + " bytes.\n";
  if (rank == 0) std::cout << "The busiest page has " + std::to_string(most) + " of " + std::to_string(total) + ".\n";
}

}  // namespace

int main(int argc, char** argv) {
  // Impulse has threads of its own, but calls MPI only from the thread that
  // calls it.
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  try {
    bind_to_gpu();
    run(visits_per_rank(argc, argv));
  } catch (const std::exception& error) {
    // A failure outside impulse::mpi, such as a vector's, is on this rank
    // alone.
    std::cerr << "distributed_sort: " + std::string(error.what()) + '\n';
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
  MPI_Finalize();
  return EXIT_SUCCESS;
}
