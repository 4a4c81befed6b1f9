if(NOT TARGET impulse::mpi OR NOT MPIEXEC_EXECUTABLE)
  # CTest prints only the name of a skipped test, so the name gives the reason.
  add_test(NAME mpi.there_is_no_MPI_here COMMAND sh -c "exit ${IMPULSE_SKIPPED}")
  set_tests_properties(mpi.there_is_no_MPI_here PROPERTIES SKIP_RETURN_CODE ${IMPULSE_SKIPPED})
  return()
endif()

set(sources main.cpp ranks_test.cpp)
if(IMPULSE_BACKEND STREQUAL "cpu")
  list(APPEND sources host_test.cpp snippets_test.cpp)
  set(rank_counts 1 2 3 8)
elseif(IMPULSE_BACKEND STREQUAL "simulated")
  set(rank_counts 3)
else()
  set(rank_counts 1 2 3 8) # which share one GPU
endif()
impulse_add_program(impulse_mpi_tests ${sources})
target_link_libraries(impulse_mpi_tests PRIVATE impulse::mpi Catch2::Catch2)

set(program $<TARGET_FILE:impulse_mpi_tests>)
foreach(ranks IN LISTS rank_counts)
  impulse_add_test(mpi.${ranks}_ranks COMMAND ${IMPULSE_MPIEXEC} ${ranks} ${program})
endforeach()

if(IMPULSE_BACKEND STREQUAL "cpu")
  # Past eight pieces, a rank sorts numbers again instead of merging them.
  impulse_add_test(mpi.10_ranks COMMAND ${IMPULSE_MPIEXEC} 10 ${program} "[sort]")
  impulse_add_test(mpi.large LARGE COMMAND ${IMPULSE_MPIEXEC} 2 ${program} "[large]")

  # Each public header compiles alone.
  set(include ${PROJECT_SOURCE_DIR}/include)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${include} ${include}/impulse/mpi/*.h)
  add_library(impulse_mpi_headers OBJECT)
  target_link_libraries(impulse_mpi_headers PRIVATE impulse_backend impulse::mpi)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(impulse_mpi_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
  endforeach()
endif()
