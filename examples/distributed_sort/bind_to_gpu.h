#pragma once

#include <impulse/mpi.h>

#include <stdexcept>

// --8<-- [start:binding]
/// Deals a node's GPUs out to its ranks. Impulse works on the current device,
/// so this comes before any vector.
inline void bind_to_gpu() {
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  int rank_on_node = 0;
  MPI_Comm_rank(node, &rank_on_node);
  MPI_Comm_free(&node);

  [[maybe_unused]] int gpus = 0;
#if defined(IMPULSE_CUDA)
  if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus == 0 || cudaSetDevice(rank_on_node % gpus) != cudaSuccess) {
    throw std::runtime_error("there is no NVIDIA GPU for this rank");
  }
#elif defined(IMPULSE_HIP)
  if (hipGetDeviceCount(&gpus) != hipSuccess || gpus == 0 || hipSetDevice(rank_on_node % gpus) != hipSuccess) {
    throw std::runtime_error("there is no AMD GPU for this rank");
  }
#endif
}
// --8<-- [end:binding]
