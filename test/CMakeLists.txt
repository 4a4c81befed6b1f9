find_package(Catch2 3.4 CONFIG QUIET)
if(NOT Catch2_FOUND)
  include(FetchContent)
  FetchContent_Declare(Catch2 SYSTEM
                       GIT_REPOSITORY https://github.com/catchorg/Catch2.git
                       GIT_TAG fa43b77429ba76c462b1898d6cd2f2d7a9416b14) # v3.7.1
  FetchContent_MakeAvailable(Catch2)
endif()

# Compiling the tests takes far longer than running them. nvcc optimises device code fully whatever this says.
set(IMPULSE_TEST_OPTIMIZATION -O1 CACHE STRING "The optimisation flag of the tests")
foreach(language CXX CUDA)
  set(CMAKE_${language}_FLAGS_RELEASE ${IMPULSE_TEST_OPTIMIZATION})
endforeach()
include_directories(.)
set(IMPULSE_TEST_FILES "" CACHE STRING "A pattern for the paths of the only test files to build")

include(support/add_test.cmake)
if(IMPULSE_BACKEND MATCHES "cuda|hip")
  impulse_add_program(impulse_with_gpu support/with_gpu.cpp)
endif()

# The catalogue is compiled once, for the tests and for the survey that the docs' table of algorithms is made from.
file(GLOB catalogue CONFIGURE_DEPENDS catalogue/*_test.cpp)
list(FILTER catalogue INCLUDE REGEX "(${IMPULSE_TEST_FILES})")
add_library(impulse_catalogue OBJECT support/promises.cpp support/trial.cpp ${catalogue})
impulse_use_backend(impulse_catalogue)
target_link_libraries(impulse_catalogue PUBLIC Catch2::Catch2)
impulse_add_program(impulse_survey EXCLUDE_FROM_ALL support/survey.cpp)
target_link_libraries(impulse_survey PRIVATE impulse_catalogue)

set(patterns *_test.cpp)
if(IMPULSE_BACKEND STREQUAL "cpu")
  list(APPEND patterns host/*_test.cpp)
elseif(IMPULSE_BACKEND STREQUAL "simulated")
  list(APPEND patterns simulated/*_test.cpp)
endif()
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources INCLUDE REGEX "(${IMPULSE_TEST_FILES})")
impulse_add_program(impulse_tests support/main.cpp ${sources})
target_link_libraries(impulse_tests PRIVATE impulse_catalogue)

# One CTest test for each file. It fails if the file has no case for this back end: such a file should SKIP.
list(APPEND sources ${catalogue})
list(TRANSFORM sources REPLACE "^.*/(.*)_test\\.cpp$" "\\1" OUTPUT_VARIABLE names)
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  impulse_add_test(${name} COMMAND $<TARGET_FILE:impulse_tests> --filenames-as-tags "[#${name}_test]~[large]~[.]")
endforeach()
if(IMPULSE_TEST_FILES)
  return()
endif()

if(NOT IMPULSE_BACKEND STREQUAL "simulated")
  impulse_add_test(large LARGE COMMAND $<TARGET_FILE:impulse_tests> "[large]")
endif()

add_subdirectory(build)
add_subdirectory(mpi)
add_subdirectory(package)
add_subdirectory(parity)
add_subdirectory(${PROJECT_SOURCE_DIR}/docs/snippets snippets)

# nvcc brings Thrust. The CPU's build borrows the one that parity/ finds, with its serial system for a device.
if(IMPULSE_BACKEND STREQUAL "cpu" AND IMPULSE_THRUST_DIR)
  set_source_files_properties(interop_test.cpp PROPERTIES COMPILE_OPTIONS "-isystem${IMPULSE_THRUST_DIR}"
                              COMPILE_DEFINITIONS "SUPPORT_THRUST;THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP")
endif()
