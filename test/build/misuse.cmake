# Misuse that the types show is one short compile error, in the user's terms. To add a case, add a line at the end.

# misuse(<name> <statements> <wording>): the statements, set in misuse.cpp, get one error that matches the wording.
function(misuse name statements wording)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/misuse/${name})
  file(CONFIGURE OUTPUT ${folder}/statements.inc CONTENT "@statements@\n" @ONLY)
  set(command ${CMAKE_${IMPULSE_LANGUAGE}_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/include -I${folder})
  if(IMPULSE_BACKEND STREQUAL "cuda")
    list(APPEND command -x cu --extended-lambda --compile -o /dev/null)
  else()
    list(APPEND command -fsyntax-only)
  endif()
  add_test(NAME build.misuse.${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.sh "${wording}"
                   ${command} -DMISUSE ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp)
endfunction()

if(IMPULSE_BACKEND STREQUAL "cpu")
  misuse(sort_without_less [[impulse::sort(points.begin(), points.end());]] "impulse::sort: .*operator<")
  misuse(copy_between_unrelated_types [[impulse::copy(points.begin(), points.end(), numbers.begin());]]
         "impulse::copy: .*cannot be assigned")
else() # nvcc is slow: only what no other compiler can show
  misuse(lambda_without_return_type
         [[impulse::reduce(numbers.begin(), numbers.end(), 0, [] __device__(double a, double b) { return a + b; });]]
         "Declare it.*-> float")
endif()
