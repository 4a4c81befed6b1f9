# What the target impulse::impulse asks of a program. The installed package runs this file too, so the optional
# libraries are looked for on the machine that builds the program, not on the one that made the package.

option(IMPULSE_USE_TBB "Run Impulse's CPU back end on oneTBB's threads, where it is found" ON)
option(IMPULSE_USE_HIGHWAY "Sort on the CPU with Highway's VQSort, where it is found" ON)

function(impulse_link_dependencies target)
  set(features cxx_std_20)
  set(libraries ${CMAKE_DL_LIBS}) # NVTX loads a profiler at run time
  set(definitions)

  if(CMAKE_VERSION VERSION_LESS 3.25.2)
    # Such a CMake (Debian 12 has 3.25.1) does not know nvcc's flag for C++20, and would silently settle for C++17.
    # Told the flag, it gives CUDA the standard of C++, if the project has C++.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
    if(NOT CMAKE_CXX_COMPILER_LOADED)
      target_compile_options(${target} INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>)
    endif()
  elseif(CMAKE_CUDA_COMPILER_LOADED)
    list(APPEND features cuda_std_20)
  endif()

  # FindThreads refuses a project whose only language is CUDA, where the CUDA runtime brings the threads.
  if(CMAKE_CXX_COMPILER_LOADED)
    find_package(Threads REQUIRED)
    list(APPEND libraries Threads::Threads)
  endif()

  if(IMPULSE_USE_TBB)
    find_package(TBB 2021 CONFIG QUIET)
    if(TBB_FOUND)
      list(APPEND libraries TBB::tbb)
      list(APPEND definitions IMPULSE_USE_TBB)
    endif()
  endif()

  if(IMPULSE_USE_HIGHWAY)
    find_package(hwy 1.1 CONFIG QUIET)
    if(hwy_FOUND AND TARGET hwy::hwy_contrib)
      list(APPEND libraries hwy::hwy_contrib)
      list(APPEND definitions IMPULSE_USE_HIGHWAY)
    endif()
  endif()

  # BUILD_INTERFACE keeps what was found here out of an installed package.
  target_compile_features(${target} INTERFACE "$<BUILD_INTERFACE:${features}>")
  target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${libraries}>")
  target_compile_definitions(${target} INTERFACE "$<BUILD_INTERFACE:${definitions}>")
endfunction()

# impulse_add_mpi_target([GLOBAL]): makes impulse::mpi, for <impulse/mpi.h>, if there is an MPI here.
function(impulse_add_mpi_target)
  find_package(MPI 3.0 QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    add_library(impulse::mpi INTERFACE IMPORTED ${ARGN})
    target_link_libraries(impulse::mpi INTERFACE impulse::impulse MPI::MPI_CXX)
    # The C++ bindings that MPI 3 removed, which some still ship, do not compile without warnings.
    target_compile_definitions(impulse::mpi INTERFACE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  endif()
endfunction()

set(IMPULSE_NO_MPI_MESSAGE
    "Impulse's component mpi needs MPI 3.0 or later, such as libopenmpi-dev, and a project that enables CXX")
