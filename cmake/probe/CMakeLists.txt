# Lists in missing.txt, by their conda-forge names, the dependencies that CMake cannot find. `./run` installs those.
cmake_minimum_required(VERSION 3.22...4.0)
project(impulse_probe LANGUAGES CXX)

include(../impulse-dependencies.cmake)
add_library(probe INTERFACE)
impulse_link_dependencies(probe)
find_package(Catch2 3.4 CONFIG QUIET)
find_package(benchmark CONFIG QUIET)

set(targets TBB::tbb hwy::hwy_contrib Catch2::Catch2 benchmark::benchmark)
set(packages tbb-devel libhwy catch2 benchmark)
file(WRITE ${PROJECT_BINARY_DIR}/missing.txt "")
foreach(target package IN ZIP_LISTS targets packages)
  if(NOT TARGET ${target})
    file(APPEND ${PROJECT_BINARY_DIR}/missing.txt "${package}\n")
  endif()
endforeach()
