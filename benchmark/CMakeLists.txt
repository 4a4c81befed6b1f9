find_package(benchmark REQUIRED)

# harness/ times and reports, peers/ is what Impulse is compared with, and rows/ is all that includes Impulse.
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_library(impulse_benchmark_harness OBJECT harness/main.cpp harness/report.cpp harness/rows.cpp harness/scores.cpp
            harness/trial.cpp)
target_compile_options(impulse_benchmark_harness PRIVATE ${IMPULSE_WARNINGS})
target_link_libraries(impulse_benchmark_harness PUBLIC benchmark::benchmark)

set(rows folds selections element_wise pipeline sort_u32 sort_u64 sort_f32 sort_f64 sort_u32_pairs sort_u64_pairs
    sort_comparator sort_by top_k segmented_sort searches moves merges beyond)
set(gpu_peers harness/gpu.cu peers/vendor_calls.cu peers/vendor_sorts.cu peers/vendor_ranking.cu)
set(thrust_peers peers/thrust_calls.cpp peers/thrust_sorts.cpp peers/thrust_ranking.cpp peers/thrust_tables.cpp)

set(peers impulse_benchmark_peers)
add_library(${peers} OBJECT)
if(IMPULSE_BACKEND STREQUAL "cuda")
  list(APPEND rows transfer)
  target_sources(${peers} PRIVATE ${gpu_peers} ${thrust_peers} peers/cub_beyond.cu)
elseif(IMPULSE_BACKEND STREQUAL "hip")
  list(APPEND rows transfer)
  target_sources(${peers} PRIVATE ${gpu_peers} peers/rocprim_adaptors.hip)
  target_link_libraries(${peers} PRIVATE hip::device)
  # hipcc takes every source for HIP, where clang 15 crashes on <regex> and <map>.
  target_compile_options(impulse_benchmark_harness PRIVATE -xc++)
  find_path(IMPULSE_THRUST_DIR thrust/rocthrust_version.hpp DOC "rocThrust's headers, for the benchmark")
else()
  list(APPEND rows standard)
  target_sources(${peers} PRIVATE harness/cpu.cpp peers/standard.cpp peers/standard_ranking.cpp peers/standard_tables.cpp
                 peers/standard_beyond.cpp)
  find_package(CUDAToolkit QUIET)
  find_path(IMPULSE_THRUST_DIR thrust/version.h HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl
            DOC "Thrust's headers, for the benchmark")
  target_compile_definitions(${peers} PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)

  # libstdc++'s par_unseq needs oneTBB too: without it, it is serial.
  find_package(TBB CONFIG QUIET)
  if(TBB_FOUND)
    target_link_libraries(${peers} PRIVATE TBB::tbb)
    target_compile_definitions(${peers} PRIVATE BENCH_THRUST_TBB)
  endif()

  # By its flag, since CMake warns of its target when .deps has another libgomp.
  find_package(OpenMP QUIET COMPONENTS CXX)
  if(OpenMP_FOUND)
    target_compile_options(${peers} PRIVATE ${OpenMP_CXX_FLAGS})
    target_link_options(${peers} INTERFACE ${OpenMP_CXX_FLAGS})
  endif()
endif()
if(IMPULSE_THRUST_DIR)
  target_sources(${peers} PRIVATE ${thrust_peers})
  target_include_directories(${peers} SYSTEM PRIVATE ${IMPULSE_THRUST_DIR})
endif()
get_target_property(peer_sources ${peers} SOURCES)
set_source_files_properties(${peer_sources} PROPERTIES LANGUAGE ${IMPULSE_LANGUAGE})

set(IMPULSE_BENCHMARK_ROWS "" CACHE STRING "The files of benchmark/rows to build, such as sort_u32;pipeline, or all")
if(IMPULSE_BENCHMARK_ROWS)
  set(rows ${IMPULSE_BENCHMARK_ROWS})
endif()
list(TRANSFORM rows REPLACE "(.+)" "rows/\\1.cpp")

impulse_add_program(impulse_benchmark ${rows})
target_link_libraries(impulse_benchmark PRIVATE impulse_benchmark_harness ${peers})

add_subdirectory(mpi)
