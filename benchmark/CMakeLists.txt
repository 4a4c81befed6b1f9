find_package(benchmark REQUIRED)

# harness/ times and reports, peers/ is what Impulse is compared with, and rows/ is all that includes Impulse.
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_library(impulse_benchmark_harness OBJECT harness/main.cpp harness/report.cpp harness/rows.cpp harness/scores.cpp
            harness/trial.cpp)
target_compile_options(impulse_benchmark_harness PRIVATE ${IMPULSE_WARNINGS})
target_link_libraries(impulse_benchmark_harness PUBLIC benchmark::benchmark)

set(rows folds selections element_wise pipeline sort_u32 sort_u64 sort_f32 sort_f64 sort_u32_pairs sort_u64_pairs
    sort_comparator)
set(thrust_peers peers/thrust_calls.cpp peers/thrust_sorts.cpp)

add_library(impulse_benchmark_peers OBJECT)
if(IMPULSE_BACKEND STREQUAL "cuda")
  list(APPEND rows transfer)
  target_sources(impulse_benchmark_peers PRIVATE harness/gpu.cu ${thrust_peers} peers/cub_calls.cu peers/cub_sorts.cu)
else()
  target_sources(impulse_benchmark_peers PRIVATE harness/cpu.cpp peers/standard.cpp)
  # libstdc++ runs par_unseq on oneTBB, and without it serially.
  find_package(TBB CONFIG QUIET)
  find_package(OpenMP QUIET COMPONENTS CXX)
  target_link_libraries(impulse_benchmark_peers PRIVATE $<TARGET_NAME_IF_EXISTS:TBB::tbb>
                        $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)

  find_package(CUDAToolkit QUIET)
  find_path(IMPULSE_THRUST_INCLUDE_DIR thrust/version.h HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl
            DOC "Thrust's headers, for the benchmark")
  if(IMPULSE_THRUST_INCLUDE_DIR)
    target_sources(impulse_benchmark_peers PRIVATE ${thrust_peers})
    target_include_directories(impulse_benchmark_peers SYSTEM PRIVATE ${IMPULSE_THRUST_INCLUDE_DIR})
    target_compile_definitions(impulse_benchmark_peers PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP
                               $<$<BOOL:${TBB_FOUND}>:BENCH_THRUST_TBB> $<$<BOOL:${OpenMP_FOUND}>:BENCH_THRUST_OMP>)
  endif()
endif()
get_target_property(peer_sources impulse_benchmark_peers SOURCES)
set_source_files_properties(${peer_sources} PROPERTIES LANGUAGE ${IMPULSE_LANGUAGE})

set(IMPULSE_BENCHMARK_ROWS "" CACHE STRING "The files of benchmark/rows to build, such as sort_u32;pipeline, or all")
if(IMPULSE_BENCHMARK_ROWS)
  set(rows ${IMPULSE_BENCHMARK_ROWS})
endif()
list(TRANSFORM rows REPLACE "(.+)" "rows/\\1.cpp")

impulse_add_program(impulse_benchmark ${rows})
target_link_libraries(impulse_benchmark PRIVATE impulse_benchmark_harness impulse_benchmark_peers)
