# How the project's own tests, examples and benchmark are built: for one back end in each build folder.

set(backends cpu simulated cuda hip)
set(IMPULSE_BACKEND cpu CACHE STRING "The back end of the tests, examples and benchmark: ${backends}")
set(IMPULSE_SANITIZERS "" CACHE STRING "What to give -fsanitize=, if anything")
option(IMPULSE_WARNINGS_AS_ERRORS "Fail the build on a warning" ON)
if(NOT IMPULSE_BACKEND IN_LIST backends)
  message(FATAL_ERROR "IMPULSE_BACKEND is '${IMPULSE_BACKEND}'; it must be one of ${backends}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(IMPULSE_WARNINGS -Wall -Wextra -Wshadow -Wconversion)
if(IMPULSE_WARNINGS_AS_ERRORS)
  list(APPEND IMPULSE_WARNINGS -Werror)
endif()

# conda-forge's libraries load their own libstdc++, and may use symbols that the linker's older one lacks.
if(EXISTS ${PROJECT_SOURCE_DIR}/.deps/lib/libstdc++.so)
  set(IMPULSE_LINK_OPTIONS -Wl,--allow-shlib-undefined)
  add_link_options(${IMPULSE_LINK_OPTIONS})
endif()

# Everything that a source needs in order to be compiled for the back end.
add_library(impulse_backend INTERFACE)
target_link_libraries(impulse_backend INTERFACE impulse::impulse)
target_compile_options(impulse_backend INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${IMPULSE_WARNINGS}>")
if(IMPULSE_SANITIZERS)
  target_compile_options(impulse_backend INTERFACE -fsanitize=${IMPULSE_SANITIZERS} -fno-sanitize-recover=all -g1)
  target_link_options(impulse_backend INTERFACE -fsanitize=${IMPULSE_SANITIZERS})
endif()

set(IMPULSE_LANGUAGE CXX)
if(IMPULSE_BACKEND STREQUAL "simulated")
  target_compile_definitions(impulse_backend INTERFACE "IMPULSE_VENDOR_HEADER=<simulated/vendor.h>")
  target_include_directories(impulse_backend INTERFACE ${PROJECT_SOURCE_DIR}/test)

  file(GLOB vendor_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/test/simulated/*.cpp)
  list(FILTER vendor_sources EXCLUDE REGEX "_test\\.cpp$")
  add_library(impulse_simulated_vendor OBJECT ${vendor_sources})
  target_link_libraries(impulse_simulated_vendor PRIVATE impulse_backend)

  # Every simulated thread passes through the scheduler, which tells AddressSanitizer of its switches by itself.
  target_compile_options(impulse_simulated_vendor PRIVATE -O2)
  list(FILTER vendor_sources INCLUDE REGEX "/(fiber|grid|settings)\\.cpp$")
  set_source_files_properties(${vendor_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
elseif(IMPULSE_BACKEND STREQUAL "cuda")
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    execute_process(COMMAND nvidia-smi --list-gpus RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set(CMAKE_CUDA_ARCHITECTURES native)
    else()
      set(CMAKE_CUDA_ARCHITECTURES 90)
    endif()
  endif()
  enable_language(CUDA)
  set(IMPULSE_LANGUAGE CUDA)
  set(CMAKE_CUDA_STANDARD 20)

  list(TRANSFORM IMPULSE_WARNINGS PREPEND -Xcompiler= OUTPUT_VARIABLE nvcc_options)
  list(APPEND nvcc_options --extended-lambda -lineinfo $<$<BOOL:${IMPULSE_WARNINGS_AS_ERRORS}>:--Werror=all-warnings>)
  target_compile_options(impulse_backend INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")
elseif(IMPULSE_BACKEND STREQUAL "hip")
  find_package(hip CONFIG REQUIRED)
  target_link_libraries(impulse_backend INTERFACE hip::device)
endif()

# The programs that need MPI are built where there is one. These words, a number and a program start that many ranks.
if(NOT TARGET impulse::mpi)
  impulse_add_mpi_target()
endif()
set(IMPULSE_MPIEXEC ${PROJECT_SOURCE_DIR}/test/mpi/on_loopback.sh ${MPIEXEC_EXECUTABLE} --bind-to none
    ${MPIEXEC_NUMPROC_FLAG})

# impulse_use_backend(<target>): compiles the target's sources for the back end, with warnings as errors.
function(impulse_use_backend target)
  get_target_property(sources ${target} SOURCES)
  set_source_files_properties(${sources} PROPERTIES LANGUAGE ${IMPULSE_LANGUAGE})
  target_link_libraries(${target} PRIVATE impulse_backend)
endfunction()

# impulse_add_program(<name> <source>...): an executable for the back end.
function(impulse_add_program name)
  add_executable(${name} ${ARGN})
  impulse_use_backend(${name})
  target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:impulse_simulated_vendor>)
endfunction()
