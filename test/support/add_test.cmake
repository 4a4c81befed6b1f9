set(IMPULSE_SKIPPED 77 CACHE INTERNAL "The exit code of a test that did not run; skip.h has it too")

# impulse_add_test(<name> COMMAND <word>... [LARGE])
#
# A test whose command uses the back end. It is skipped where a GPU is needed and missing, and it runs once for each
# warp width on the simulated vendor. A LARGE one runs only under `ctest -C large`, and then alone.
function(impulse_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "LARGE" "" "COMMAND")
  if(TARGET impulse_with_gpu)
    list(PREPEND test_COMMAND impulse_with_gpu)
  endif()

  if(test_LARGE)
    set(names ${name})
    add_test(NAME ${name} COMMAND ${test_COMMAND} CONFIGURATIONS large)
    set_tests_properties(${name} PROPERTIES LABELS large RUN_SERIAL ON TIMEOUT 3600)
  elseif(IMPULSE_BACKEND STREQUAL "simulated")
    set(names)
    foreach(lanes 32 64)
      list(APPEND names ${name}.${lanes}_lanes)
      add_test(NAME ${name}.${lanes}_lanes COMMAND ${test_COMMAND})
      set_tests_properties(${name}.${lanes}_lanes PROPERTIES ENVIRONMENT IMPULSE_SIMULATED_LANES=${lanes})
    endforeach()
  else()
    set(names ${name})
    add_test(NAME ${name} COMMAND ${test_COMMAND})
  endif()
  set_tests_properties(${names} PROPERTIES SKIP_RETURN_CODE ${IMPULSE_SKIPPED})
endfunction()
