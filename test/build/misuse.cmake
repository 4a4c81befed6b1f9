# Misuse that the types show is one short compile error, in the user's terms. To add a case, add a line to the table below.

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
  misuse(sort_of_constants [[impulse::sort(numbers.cbegin(), numbers.cend());]] "impulse::sort: .*cannot be written")
  misuse(copy_between_unrelated_types [[impulse::copy(points.begin(), points.end(), numbers.begin());]]
         "impulse::copy: .*cannot be assigned")
  misuse(operator_of_other_types [[impulse::reduce(points.begin(), points.end(), 0);]] "operator cannot be called")
  misuse(element_that_is_no_accumulator
         [[impulse::reduce(points.begin(), points.end(), 0, [](int sum, point p) { return sum + p.x; });]]
         "transform the elements first")
  misuse(host_and_device_without_policy
         [[double out[1]; impulse::transform(numbers.begin(), numbers.end(), out, impulse::negate<>{});]]
         "both host and device")
  misuse(list_under_par [[std::list<int> in; impulse::reduce(impulse::par, in.begin(), in.end());]]
         "needs random-access iterators")
  misuse(merge_without_less
         [[impulse::merge(points.begin(), points.end(), points.begin(), points.end(), points.begin());]]
         "cannot be compared.*operator<")
  misuse(count_without_bound
         [[numbers.begin() + impulse::eval(impulse::par_nosync, impulse::negate<>{}, 1);]] "at_most")
  misuse(deferred_pointer
         [[impulse::eval(impulse::par_nosync, impulse::identity<>{}, numbers.data().get());]] "use its offset")
  misuse(view_of_a_temporary [[impulse::load(impulse::par_nosync, numbers.begin()).view();]] "deleted.*view")
  misuse(policy_on_a_temporary_stream [[impulse::par.on(impulse::stream());]] "deleted.*on")
  misuse(impossible_block_size [[(void)impulse::par.block_size<100>();]] "multiple of 32")
  misuse(allocator_as_resource [[(void)impulse::par.with(std::allocator<char>());]] "Thrust-style allocator")
  misuse(plan_of_a_unique_result
         [[(void)impulse::compile(impulse::par, [](auto) { return std::unique_ptr<int>(); });]] "must be copyable")
  misuse(buffer_of_strings [[impulse::buffer<std::string> words;]] "no destructors")
  misuse(overaligned_buffer [[struct alignas(512) page {}; impulse::buffer<page> pages;]] "at most 256 bytes")
  misuse(write_to_a_constant [[*numbers.cbegin() = 1;]] "cannot be written")
else() # nvcc is slow: only what no other compiler can show
  misuse(lambda_without_return_type
         [[impulse::reduce(numbers.begin(), numbers.end(), 0, [] __device__(double a, double b) { return a + b; });]]
         "Declare it.*-> float")
  misuse(functor_without_device
         [[impulse::transform_reduce(numbers.begin(), numbers.end(), host_only{}, 0.0, impulse::plus<>{});]]
         "__host__ function.*host_only::operator.*mark_the_functor_host_device")
  misuse(operator_without_device [[impulse::device_vector<host_only> keys; impulse::sort(keys.begin(), keys.end());]]
         "__host__ function.*host_only::operator <.*mark_the_operator_host_device")
endif()
