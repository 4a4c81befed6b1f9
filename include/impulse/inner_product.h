/// @file
/// Folds the products of two ranges.
#pragma once

#include <impulse/backend/reduce.h>
#include <impulse/detail/accumulator.h>
#include <impulse/detail/adaptors.h>
#include <impulse/detail/zipping.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// Multiplies numbers in the type that they will be added in, so that a wide `init` keeps the products from
/// overflowing.
template <class Init>
struct widening_product {
  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE auto operator()(const A& a, const B& b) const {
    if constexpr (std::is_arithmetic_v<Init> && std::is_arithmetic_v<A> && std::is_arithmetic_v<B>) {
      using sum = std::common_type_t<Init, A, B>;
      return static_cast<sum>(a) * static_cast<sum>(b);
    } else {
      return a * b;
    }
  }
};

/// Calls a function of two elements on a pair of them.
template <class Function, class Result>
struct of_pair {
  Function function;

  IMPULSE_EITHER_SIDE
  template <class Pair>
  IMPULSE_HOST_DEVICE Result operator()(Pair&& elements) {
    return function(impulse::get<0>(elements), impulse::get<1>(elements));
  }
};

}  // namespace detail

/// `reduce` from `init`, which may be deferred, over `product(element, other)` for the elements of two ranges, taken in
/// step. By default, numbers are multiplied in the common type of `init` and the elements.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others,
          class Init, class Operator = plus<>, class Product = detail::widening_product<detail::settled_t<Init>>>
IMPULSE_HOST_DEVICE auto inner_product(Policy policy, First first, Last last, Others others, Init init,
                                       Operator op = Operator(), Product product = Product()) {
  using term = detail::result_t<Product, detail::value_at<First>&, detail::value_at<Others>&>;
  using accumulator = detail::accumulator_t<Operator, detail::settled_t<Init>, term>;
  const auto body = [](auto& context, const auto& input, const auto& second, const auto& f, const auto& start,
                       const auto& fold) {
    const auto terms = detail::compose<detail::transforming>(detail::compose<detail::zipping>(input.first, second), f);
    return detail::primitive::reduce<accumulator>(context, terms, input.count, start, fold);
  };
  return detail::call_fold<accumulator>("inner_product", policy, body, detail::range{first, last}, others,
                                        detail::of_pair<Product, term>{product}, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto inner_product(First first, Rest... rest) {
  return impulse::inner_product(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
