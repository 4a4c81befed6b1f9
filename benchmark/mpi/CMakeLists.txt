if(TARGET impulse::mpi)
  impulse_add_program(impulse_mpi_benchmark main.cpp)
  target_link_libraries(impulse_mpi_benchmark PRIVATE impulse::mpi)
endif()
