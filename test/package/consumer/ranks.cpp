#include <impulse/mpi/reduce.h>

#include <cstdio>

int main() {
  MPI_Init(nullptr, nullptr);
  const int one = 1;
  std::printf("%d ranks\n", impulse::mpi::reduce(impulse::host, MPI_COMM_WORLD, &one, &one + 1));
  MPI_Finalize();
}
