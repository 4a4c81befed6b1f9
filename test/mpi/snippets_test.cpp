// The examples of the reference, for any number of ranks.
#include <impulse/device_vector.h>
#include <mpi/world.h>

TEST_CASE("The reference's sorts") {
  const int rank = world::rank();
  const int ranks = world::size();
  {
    // --8<-- [start:mpi_sort]
    impulse::device_vector<int> keys{rank + ranks, rank};
    impulse::mpi::sort(impulse::par, MPI_COMM_WORLD, keys);
    CHECK(keys == impulse::device_vector<int>{2 * rank, 2 * rank + 1});
    // --8<-- [end:mpi_sort]
  }
  {
    // --8<-- [start:mpi_sort_by_key]
    impulse::device_vector<int> keys{-rank};
    impulse::device_vector<int> origins{rank};
    impulse::mpi::sort_by_key(impulse::par, MPI_COMM_WORLD, keys, origins);
    CHECK(origins == impulse::device_vector<int>{ranks - 1 - rank});
    // --8<-- [end:mpi_sort_by_key]
  }
  {
    // --8<-- [start:mpi_sort_options]
    // --8<-- [start:mpi_is_gpu_aware]
    impulse::device_vector<int> keys{-rank};
    const impulse::mpi::sort_options options{.message_bytes = 1 << 20, .gpu_aware = impulse::mpi::is_gpu_aware()};
    impulse::mpi::sort(impulse::par, MPI_COMM_WORLD, keys, impulse::less<>{}, options);
    CHECK(keys == impulse::device_vector<int>{rank + 1 - ranks});
    // --8<-- [end:mpi_is_gpu_aware]
    // --8<-- [end:mpi_sort_options]
  }
  {
    // --8<-- [start:mpi_sort_report]
    impulse::device_vector<int> keys(1000, 7);
    const impulse::mpi::sort_report report = impulse::mpi::sort(impulse::par, MPI_COMM_WORLD, keys);
    CHECK(report.bytes_sent == 0);  // equal keys are in order already
    // --8<-- [end:mpi_sort_report]
  }
}

TEST_CASE("The reference's folds") {
  const int rank = world::rank();
  const int ranks = world::size();
  {
    // --8<-- [start:mpi_reduce]
    const impulse::device_vector<int> own{1, 2, 3};
    const int sum = impulse::mpi::reduce(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(), 100);
    CHECK(sum == 100 + 6 * ranks);
    // --8<-- [end:mpi_reduce]
  }
  {
    // --8<-- [start:mpi_transform_reduce]
    const impulse::device_vector<int> own{1, 2, 3};
    const int sum = impulse::mpi::transform_reduce(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(),
                                                   impulse::negate<int>{}, 0, impulse::plus<>{});
    CHECK(sum == -6 * ranks);
    // --8<-- [end:mpi_transform_reduce]
  }
  {
    // --8<-- [start:mpi_inclusive_scan]
    impulse::device_vector<int> own{1, 1};
    impulse::mpi::inclusive_scan(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(), own.begin());
    CHECK(own == impulse::device_vector<int>{2 * rank + 1, 2 * rank + 2});
    // --8<-- [end:mpi_inclusive_scan]
  }
  {
    // --8<-- [start:mpi_exclusive_scan]
    impulse::device_vector<int> own{1, 1};
    impulse::mpi::exclusive_scan(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(), own.begin());
    CHECK(own == impulse::device_vector<int>{2 * rank, 2 * rank + 1});
    // --8<-- [end:mpi_exclusive_scan]
  }
  {
    // --8<-- [start:mpi_reduce_by_key]
    const impulse::device_vector<int> keys{7, 7}, values{1, 2};  // one run, through all the ranks
    impulse::device_vector<int> run_keys(2), sums(2);
    const auto ends = impulse::mpi::reduce_by_key(impulse::par, MPI_COMM_WORLD, keys.begin(), keys.end(),
                                                  values.begin(), run_keys.begin(), sums.begin());
    sums.erase(ends.second, sums.end());
    CHECK(sums == (rank == 0 ? impulse::device_vector<int>{3 * ranks} : impulse::device_vector<int>{}));
    // --8<-- [end:mpi_reduce_by_key]
  }
}

TEST_CASE("The reference's failure") {
  const int rank = world::rank();
  // --8<-- [start:mpi_error]
  const std::vector<int> own{rank};
  const auto checked = [](int x) { return x != 0 ? x : throw std::domain_error("zero"); };
  try {
    impulse::mpi::transform_reduce(impulse::host, MPI_COMM_WORLD, own.begin(), own.end(), checked, 0, std::plus<>{});
    FAIL("every rank throws");
  } catch (const std::domain_error&) {
    CHECK(rank == 0);
  } catch (const impulse::mpi_error& error) {
    CHECK(error.rank() == 0);
  }
  // --8<-- [end:mpi_error]
}
