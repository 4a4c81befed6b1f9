# Compares our headers with those of the installed Thrust. The back end makes no difference, so one build does it.
if(NOT IMPULSE_BACKEND STREQUAL "cpu" OR IMPULSE_SANITIZERS)
  return()
endif()

find_package(CUDAToolkit QUIET)
find_path(IMPULSE_THRUST_DIR thrust/version.h HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl
          DOC "The folder that holds the thrust/ to compare with")

add_test(NAME parity.headers
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/headers.sh ${IMPULSE_THRUST_DIR}/thrust
                 ${PROJECT_SOURCE_DIR}/include/impulse ${PROJECT_SOURCE_DIR}/docs/porting.md)
set_tests_properties(parity.headers PROPERTIES SKIP_RETURN_CODE ${IMPULSE_SKIPPED})
add_test(NAME parity.finds_gaps COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/headers_test.sh)
