#include <impulse/device_vector.h>
#include <impulse/functional.h>
#include <impulse/transform.h>
#include <impulse/tuple.h>
#include <impulse/type_traits/integer_sequence.h>
#include <impulse/type_traits/is_execution_policy.h>
#include <impulse/type_traits/is_operator_less_or_greater_function_object.h>
#include <impulse/type_traits/is_operator_plus_function_object.h>
#include <impulse/type_traits/is_trivially_relocatable.h>
#include <impulse/version.h>

#include <catch2/catch_test_macros.hpp>

#include <memory>
#include <string>

TEST_CASE("examples of the arithmetic function objects") {
  {
    // --8<-- [start:plus]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::plus<>{});
    CHECK(a == impulse::device_vector<int>{9, 12, 21});
    // --8<-- [end:plus]
  }
  {
    // --8<-- [start:minus]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::minus<>{});
    CHECK(a == impulse::device_vector<int>{5, 4, -3});
    // --8<-- [end:minus]
  }
  {
    // --8<-- [start:multiplies]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::multiplies<>{});
    CHECK(a == impulse::device_vector<int>{14, 32, 108});
    // --8<-- [end:multiplies]
  }
  {
    // --8<-- [start:divides]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::divides<>{});
    CHECK(a == impulse::device_vector<int>{3, 2, 0});
    // --8<-- [end:divides]
  }
  {
    // --8<-- [start:modulus]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::modulus<>{});
    CHECK(a == impulse::device_vector<int>{1, 0, 9});
    // --8<-- [end:modulus]
  }
  {
    // --8<-- [start:minimum]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::minimum<>{});
    CHECK(a == impulse::device_vector<int>{2, 4, 9});
    // --8<-- [end:minimum]
  }
  {
    // --8<-- [start:maximum]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::maximum<>{});
    CHECK(a == impulse::device_vector<int>{7, 8, 12});
    // --8<-- [end:maximum]
  }
  {
    // --8<-- [start:bit_and]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::bit_and<>{});
    CHECK(a == impulse::device_vector<int>{2, 0, 8});
    // --8<-- [end:bit_and]
  }
  {
    // --8<-- [start:bit_or]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::bit_or<>{});
    CHECK(a == impulse::device_vector<int>{7, 12, 13});
    // --8<-- [end:bit_or]
  }
  {
    // --8<-- [start:bit_xor]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::bit_xor<>{});
    CHECK(a == impulse::device_vector<int>{5, 12, 5});
    // --8<-- [end:bit_xor]
  }
  {
    // --8<-- [start:project1st]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::project1st<>{});
    CHECK(a == impulse::device_vector<int>{7, 8, 9});
    // --8<-- [end:project1st]
  }
  {
    // --8<-- [start:project2nd]
    impulse::device_vector<int> a{7, 8, 9};
    const impulse::device_vector<int> b{2, 4, 12};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::project2nd<>{});
    CHECK(a == impulse::device_vector<int>{2, 4, 12});
    // --8<-- [end:project2nd]
  }
  {
    // --8<-- [start:negate]
    impulse::device_vector<int> v{1, -2};
    impulse::transform(v.begin(), v.end(), v.begin(), impulse::negate<>{});
    CHECK(v == impulse::device_vector<int>{-1, 2});
    // --8<-- [end:negate]
  }
  {
    // --8<-- [start:square]
    impulse::device_vector<int> v{3, -4};
    impulse::transform(v.begin(), v.end(), v.begin(), impulse::square<>{});
    CHECK(v == impulse::device_vector<int>{9, 16});
    // --8<-- [end:square]
  }
  {
    // --8<-- [start:identity]
    impulse::device_vector<int> v{1, 2};
    impulse::transform(v.begin(), v.end(), v.begin(), impulse::identity<>{});
    CHECK(v == impulse::device_vector<int>{1, 2});
    // --8<-- [end:identity]
  }
}

TEST_CASE("examples of the predicates") {
  {
    // --8<-- [start:equal_to]
    impulse::device_vector<int> a{1, 2, 3};
    const impulse::device_vector<int> b{2, 2, 2};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::equal_to<>{});
    CHECK(a == impulse::device_vector<int>{0, 1, 0});
    // --8<-- [end:equal_to]
  }
  {
    // --8<-- [start:not_equal_to]
    impulse::device_vector<int> a{1, 2, 3};
    const impulse::device_vector<int> b{2, 2, 2};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::not_equal_to<>{});
    CHECK(a == impulse::device_vector<int>{1, 0, 1});
    // --8<-- [end:not_equal_to]
  }
  {
    // --8<-- [start:less]
    impulse::device_vector<int> a{1, 2, 3};
    const impulse::device_vector<int> b{2, 2, 2};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::less<>{});
    CHECK(a == impulse::device_vector<int>{1, 0, 0});
    // --8<-- [end:less]
  }
  {
    // --8<-- [start:greater]
    impulse::device_vector<int> a{1, 2, 3};
    const impulse::device_vector<int> b{2, 2, 2};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::greater<>{});
    CHECK(a == impulse::device_vector<int>{0, 0, 1});
    // --8<-- [end:greater]
  }
  {
    // --8<-- [start:less_equal]
    impulse::device_vector<int> a{1, 2, 3};
    const impulse::device_vector<int> b{2, 2, 2};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::less_equal<>{});
    CHECK(a == impulse::device_vector<int>{1, 1, 0});
    // --8<-- [end:less_equal]
  }
  {
    // --8<-- [start:greater_equal]
    impulse::device_vector<int> a{1, 2, 3};
    const impulse::device_vector<int> b{2, 2, 2};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::greater_equal<>{});
    CHECK(a == impulse::device_vector<int>{0, 1, 1});
    // --8<-- [end:greater_equal]
  }
  {
    // --8<-- [start:logical_and]
    impulse::device_vector<int> a{0, 0, 1};
    const impulse::device_vector<int> b{0, 1, 1};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::logical_and<>{});
    CHECK(a == impulse::device_vector<int>{0, 0, 1});
    // --8<-- [end:logical_and]
  }
  {
    // --8<-- [start:logical_or]
    impulse::device_vector<int> a{0, 0, 1};
    const impulse::device_vector<int> b{0, 1, 1};
    impulse::transform(a.begin(), a.end(), b.begin(), a.begin(), impulse::logical_or<>{});
    CHECK(a == impulse::device_vector<int>{0, 1, 1});
    // --8<-- [end:logical_or]
  }
  {
    // --8<-- [start:logical_not]
    impulse::device_vector<int> v{0, 5};
    impulse::transform(v.begin(), v.end(), v.begin(), impulse::logical_not<>{});
    CHECK(v == impulse::device_vector<int>{1, 0});
    // --8<-- [end:logical_not]
  }
  {
    // --8<-- [start:not_fn]
    const auto at_least = impulse::not_fn(impulse::less<>{});
    CHECK(at_least(2, 2));
    CHECK_FALSE(at_least(1, 2));
    // --8<-- [end:not_fn]
  }
}

TEST_CASE("an example of the placeholders") {
  // --8<-- [start:placeholders]
  // --8<-- [start:placeholders__1]
  // --8<-- [start:placeholders__2]
  // --8<-- [start:placeholders__3]
  // --8<-- [start:placeholders__4]
  // --8<-- [start:placeholders__5]
  // --8<-- [start:placeholders__6]
  // --8<-- [start:placeholders__7]
  // --8<-- [start:placeholders__8]
  // --8<-- [start:placeholders__9]
  // --8<-- [start:placeholders__10]
  using namespace impulse::placeholders;
  const impulse::device_vector<int> x{1, 2, 3};
  impulse::device_vector<int> y{10, 20, 30};
  impulse::transform(x.begin(), x.end(), y.begin(), y.begin(), 2 * _1 + _2);
  CHECK(y == impulse::device_vector<int>{12, 24, 36});
  // --8<-- [end:placeholders__10]
  // --8<-- [end:placeholders__9]
  // --8<-- [end:placeholders__8]
  // --8<-- [end:placeholders__7]
  // --8<-- [end:placeholders__6]
  // --8<-- [end:placeholders__5]
  // --8<-- [end:placeholders__4]
  // --8<-- [end:placeholders__3]
  // --8<-- [end:placeholders__2]
  // --8<-- [end:placeholders__1]
  // --8<-- [end:placeholders]
}

TEST_CASE("examples of tuples and pairs") {
  // --8<-- [start:tuple]
  // --8<-- [start:make_tuple]
  // --8<-- [start:tie]
  // --8<-- [start:tuple_cat]
  // --8<-- [start:get]
  // --8<-- [start:pair]
  // --8<-- [start:make_pair]
  const auto [id, weight] = impulse::make_pair(7, 0.5);
  const auto row = impulse::tuple_cat(impulse::make_tuple(id), impulse::make_tuple(weight, 'x'));
  char label = 0;
  impulse::tie(impulse::ignore, impulse::ignore, label) = row;
  CHECK(label == 'x');
  CHECK(row < impulse::make_tuple(7, 0.75, 'a'));
  // --8<-- [end:make_pair]
  // --8<-- [end:pair]
  // --8<-- [end:get]
  // --8<-- [end:tuple_cat]
  // --8<-- [end:tie]
  // --8<-- [end:make_tuple]
  // --8<-- [end:tuple]
}

TEST_CASE("examples of the traits of other types") {
  {
    // --8<-- [start:is_execution_policy_v]
    CHECK(impulse::is_execution_policy_v<impulse::par_t>);
    CHECK(impulse::is_execution_policy_v<impulse::seq_t>);
    CHECK_FALSE(impulse::is_execution_policy_v<int*>);
    // --8<-- [end:is_execution_policy_v]
  }
  {
    // --8<-- [start:is_operator_plus_function_object_v]
    // --8<-- [start:is_operator_less_function_object_v]
    // --8<-- [start:is_operator_greater_function_object_v]
    // --8<-- [start:is_operator_less_or_greater_function_object_v]
    CHECK(impulse::is_operator_plus_function_object_v<impulse::plus<int>>);
    CHECK(impulse::is_operator_less_or_greater_function_object_v<std::greater<>>);
    CHECK_FALSE(impulse::is_operator_less_function_object_v<impulse::less_equal<>>);
    // --8<-- [end:is_operator_less_or_greater_function_object_v]
    // --8<-- [end:is_operator_greater_function_object_v]
    // --8<-- [end:is_operator_less_function_object_v]
    // --8<-- [end:is_operator_plus_function_object_v]
  }
  {
    // --8<-- [start:IMPULSE_VERSION]
    // --8<-- [start:IMPULSE_MAJOR_VERSION]
    const int parts = IMPULSE_MAJOR_VERSION * 100000 + IMPULSE_MINOR_VERSION * 100 + IMPULSE_SUBMINOR_VERSION;
    CHECK(parts == IMPULSE_VERSION);
    // --8<-- [end:IMPULSE_MAJOR_VERSION]
    // --8<-- [end:IMPULSE_VERSION]
  }
}

// --8<-- [start:is_trivially_relocatable_v]
// --8<-- [start:is_trivially_relocatable_to_v]
// --8<-- [start:proclaim_trivially_relocatable]
// --8<-- [start:IMPULSE_PROCLAIM_TRIVIALLY_RELOCATABLE]
IMPULSE_PROCLAIM_TRIVIALLY_RELOCATABLE(std::unique_ptr<int>)

TEST_CASE("a proclaimed type") {
  CHECK(impulse::is_trivially_relocatable_v<impulse::tuple<float, std::unique_ptr<int>>>);
  CHECK_FALSE(impulse::is_trivially_relocatable_v<std::string>);
  CHECK_FALSE(impulse::is_trivially_relocatable_to_v<int, unsigned>);
}
// --8<-- [end:IMPULSE_PROCLAIM_TRIVIALLY_RELOCATABLE]
// --8<-- [end:proclaim_trivially_relocatable]
// --8<-- [end:is_trivially_relocatable_to_v]
// --8<-- [end:is_trivially_relocatable_v]
