# Each NAME/main.cpp is the program NAME. Its test is either of:
#
#   NAME/test.sh     run by bash, with the program's path as $1
#   NAME/test.cmake  run by `cmake -P`, with the program's path as PROGRAM
#
# One that includes <impulse/mpi.h> is built only where there is an MPI, and its test.sh gets the words that start it on
# three ranks.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(STRINGS ${main} uses_mpi REGEX "^#include <impulse/mpi\\.h>")
  if(uses_mpi AND NOT TARGET impulse::mpi)
    continue()
  endif()

  impulse_add_program(${name} ${main})
  set(launcher)
  if(uses_mpi)
    target_link_libraries(${name} PRIVATE impulse::mpi)
    set(launcher ${IMPULSE_MPIEXEC} 3)
  endif()

  file(GLOB script CONFIGURE_DEPENDS ${folder}/test.sh ${folder}/test.cmake)
  if(NOT BUILD_TESTING)
    continue()
  elseif(script MATCHES "\\.sh$")
    impulse_add_test(example.${name} COMMAND bash ${script} ${launcher} $<TARGET_FILE:${name}>)
  elseif(script)
    impulse_add_test(example.${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -P ${script})
  endif()
endforeach()
