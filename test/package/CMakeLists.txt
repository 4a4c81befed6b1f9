# Each way of using the package, tried by a consumer outside the checkout.
if(IMPULSE_BACKEND STREQUAL "cuda")
  set(ways cuda_project)
elseif(IMPULSE_BACKEND STREQUAL "cpu" AND NOT IMPULSE_SANITIZERS)
  set(ways find_package add_subdirectory fetch_content bare_compiler versions)
  if(TARGET impulse::mpi AND MPIEXEC_EXECUTABLE)
    list(APPEND ways mpi_component)
  endif()
else()
  return()
endif()

# A consumer looks where this build did, so it must find the same optional libraries.
string(REPLACE ";" ":" prefixes "${CMAKE_PREFIX_PATH}")
set(definitions $<TARGET_PROPERTY:impulse,INTERFACE_COMPILE_DEFINITIONS>)
set(environment
    CMAKE=set:${CMAKE_COMMAND}
    CMAKE_GENERATOR=set:${CMAKE_GENERATOR}
    CMAKE_PREFIX_PATH=path_list_prepend:${prefixes}
    CXX=set:${CMAKE_CXX_COMPILER}
    CUDACXX=set:${CMAKE_CUDA_COMPILER}
    LDFLAGS=set:${IMPULSE_LINK_OPTIONS}
    MPIEXEC=set:${MPIEXEC_EXECUTABLE}
    VERSION=set:${PROJECT_VERSION}
    TBB=set:$<IN_LIST:IMPULSE_USE_TBB,${definitions}>
    HIGHWAY=set:$<IN_LIST:IMPULSE_USE_HIGHWAY,${definitions}>)

foreach(way IN LISTS ways)
  add_test(NAME package.${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test.sh ${way})
  set_tests_properties(package.${way} PROPERTIES
                       ENVIRONMENT_MODIFICATION "${environment}" SKIP_RETURN_CODE ${IMPULSE_SKIPPED})
endforeach()
