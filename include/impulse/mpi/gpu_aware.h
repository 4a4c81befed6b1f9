/// @file
/// Whether MPI can reach a GPU's memory.
#pragma once

#include <impulse/detail/config.h>
#include <mpi.h>

#if defined(OPEN_MPI)
#include <mpi-ext.h>
#endif

namespace impulse::inline IMPULSE_BUILD::mpi {

/// Whether MPI, once initialised, says that it takes pointers into the memory of this build's GPU. Open MPI and MPICH 4
/// can say so.
[[nodiscard]] inline bool is_gpu_aware() {
  int aware = 0;
#if defined(IMPULSE_CUDA) && defined(OMPI_HAVE_MPI_EXT_CUDA)
  aware = MPIX_Query_cuda_support();
#elif defined(IMPULSE_CUDA) && defined(MPIX_GPU_SUPPORT_CUDA)
  MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &aware);
#elif defined(IMPULSE_HIP) && defined(OMPI_HAVE_MPI_EXT_ROCM)
  aware = MPIX_Query_rocm_support();
#elif defined(IMPULSE_HIP) && defined(MPIX_GPU_SUPPORT_HIP)
  MPIX_GPU_query_support(MPIX_GPU_SUPPORT_HIP, &aware);
#endif
  return aware != 0;
}

}  // namespace impulse::inline IMPULSE_BUILD::mpi
