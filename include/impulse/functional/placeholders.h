/// @file
/// Function objects that are written as expressions: `2 * _1 + _2`.
#pragma once

#include <impulse/detail/config.h>

#include <type_traits>

// Mixing operand types is the caller's choice, and a literal is no longer known to be small once it has been stored.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"

namespace impulse::inline IMPULSE_BUILD {

// An expression is a tree of nodes, and each node is called with all of the arguments. The operators have a namespace
// to themselves, so that only an expression among the operands brings them into a lookup.
namespace detail::expressions {

template <int Number>
struct argument {
  template <class First, class... Rest>
    requires(Number <= 1 + sizeof...(Rest))
  IMPULSE_HOST_DEVICE constexpr auto& operator()([[maybe_unused]] First& first, [[maybe_unused]] Rest&... rest) const {
    if constexpr (Number == 1) {
      return first;
    } else {
      return argument<Number - 1>{}(rest...);
    }
  }
};

template <class T>
struct literal {
  T value;

  template <class... Arguments>
  IMPULSE_HOST_DEVICE constexpr const T& operator()(Arguments&... /*unused*/) const {
    return value;
  }
};

template <class Node>
struct expression;

template <class T>
inline constexpr bool is_expression = false;

template <class Node>
inline constexpr bool is_expression<expression<Node>> = true;

IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE constexpr auto node_of(const T& operand) {
  if constexpr (is_expression<T>) {
    return operand.root;
  } else {
    return literal<std::decay_t<const T>>{operand};
  }
}

IMPULSE_EITHER_SIDE
template <template <class...> class Node, class... Operands>
IMPULSE_HOST_DEVICE constexpr auto join(const Operands&... operands) {
  return expression<Node<decltype(expressions::node_of(operands))...>>{{expressions::node_of(operands)...}};
}

// Only a macro can take an operator as a parameter. A node spells its operator out, so `&&` and `||` still stop early.
#define IMPULSE_NODE(node, members, ...)                                                                    \
  struct node {                                                                                             \
    members;                                                                                                \
    IMPULSE_EITHER_SIDE                                                                                     \
    template <class... Arguments>                                                                           \
    IMPULSE_HOST_DEVICE constexpr auto operator()(Arguments&... arguments) const -> decltype(__VA_ARGS__) { \
      return __VA_ARGS__;                                                                                   \
    }                                                                                                       \
  }

#define IMPULSE_BINARY_NODE(node, op) \
  template <class Left, class Right>  \
  IMPULSE_NODE(node, Left left; Right right, left(arguments...) op right(arguments...))

#define IMPULSE_BINARY(node, op)                                                         \
  IMPULSE_BINARY_NODE(node, op);                                                         \
  IMPULSE_EITHER_SIDE                                                                    \
  template <class Left, class Right>                                                     \
    requires(is_expression<Left> || is_expression<Right>)                                \
  IMPULSE_HOST_DEVICE constexpr auto operator op(const Left& left, const Right& right) { \
    return expressions::join<node>(left, right);                                         \
  }

#define IMPULSE_PREFIX(node, op)                                                    \
  template <class Operand>                                                          \
  IMPULSE_NODE(node, Operand operand, op operand(arguments...));                    \
  template <class Node>                                                             \
  IMPULSE_HOST_DEVICE constexpr auto operator op(const expression<Node>& operand) { \
    return expressions::join<node>(operand);                                        \
  }

#define IMPULSE_POSTFIX(node, op)                                                        \
  template <class Operand>                                                               \
  IMPULSE_NODE(node, Operand operand, operand(arguments...) op);                         \
  template <class Node>                                                                  \
  IMPULSE_HOST_DEVICE constexpr auto operator op(const expression<Node>& operand, int) { \
    return expressions::join<node>(operand);                                             \
  }

IMPULSE_BINARY_NODE(assignment, =);

template <class Node>
struct expression {
  Node root;

  /// The result is a value, because a reference could be to an argument that is a temporary.
  IMPULSE_EITHER_SIDE
  template <class... Arguments>
  IMPULSE_HOST_DEVICE constexpr auto operator()(Arguments&&... arguments) const
      -> std::decay_t<decltype(root(arguments...))> {
    return root(arguments...);
  }

  IMPULSE_EITHER_SIDE
  template <class Right>
  IMPULSE_HOST_DEVICE constexpr auto operator=(const Right& right) const {
    return expressions::join<assignment>(*this, right);
  }
};

// clang-format off
IMPULSE_BINARY(sum, +)
IMPULSE_BINARY(sum_in_place, +=)
IMPULSE_BINARY(difference, -)
IMPULSE_BINARY(difference_in_place, -=)
IMPULSE_BINARY(product, *)
IMPULSE_BINARY(product_in_place, *=)
IMPULSE_BINARY(quotient, /)
IMPULSE_BINARY(quotient_in_place, /=)
IMPULSE_BINARY(modulo, %)
IMPULSE_BINARY(modulo_in_place, %=)
IMPULSE_BINARY(bits_and, &)
IMPULSE_BINARY(bits_and_in_place, &=)
IMPULSE_BINARY(bits_or, |)
IMPULSE_BINARY(bits_or_in_place, |=)
IMPULSE_BINARY(bits_xor, ^)
IMPULSE_BINARY(bits_xor_in_place, ^=)
IMPULSE_BINARY(left_shift, <<)
IMPULSE_BINARY(left_shift_in_place, <<=)
IMPULSE_BINARY(right_shift, >>)
IMPULSE_BINARY(right_shift_in_place, >>=)
IMPULSE_BINARY(is_equal, ==)
IMPULSE_BINARY(is_unequal, !=)
IMPULSE_BINARY(is_less, <)
IMPULSE_BINARY(is_greater, >)
IMPULSE_BINARY(is_at_most, <=)
IMPULSE_BINARY(is_at_least, >=)
IMPULSE_BINARY(conjunction, &&)
IMPULSE_BINARY(disjunction, ||)
IMPULSE_PREFIX(positive, +)
IMPULSE_PREFIX(negative, -)
IMPULSE_PREFIX(negation, !)
IMPULSE_PREFIX(complement, ~)
IMPULSE_PREFIX(pre_increment, ++)
IMPULSE_PREFIX(pre_decrement, --)
IMPULSE_POSTFIX(post_increment, ++)
IMPULSE_POSTFIX(post_decrement, --)
// clang-format on

#undef IMPULSE_POSTFIX
#undef IMPULSE_PREFIX
#undef IMPULSE_BINARY
#undef IMPULSE_BINARY_NODE
#undef IMPULSE_NODE

template <int Number>
using placeholder = expression<argument<Number>>;

}  // namespace detail::expressions

/// `_1` to `_10` stand for the arguments of a call. Any arithmetic, bitwise, logical, comparing or assigning operator
/// on one makes a function object, which holds copies of the other operands and works in host and device code.
namespace placeholders {

IMPULSE_CONSTANT detail::expressions::placeholder<1> _1{};    ///< The first argument.
IMPULSE_CONSTANT detail::expressions::placeholder<2> _2{};    ///< The second argument.
IMPULSE_CONSTANT detail::expressions::placeholder<3> _3{};    ///< The third argument.
IMPULSE_CONSTANT detail::expressions::placeholder<4> _4{};    ///< The fourth argument.
IMPULSE_CONSTANT detail::expressions::placeholder<5> _5{};    ///< The fifth argument.
IMPULSE_CONSTANT detail::expressions::placeholder<6> _6{};    ///< The sixth argument.
IMPULSE_CONSTANT detail::expressions::placeholder<7> _7{};    ///< The seventh argument.
IMPULSE_CONSTANT detail::expressions::placeholder<8> _8{};    ///< The eighth argument.
IMPULSE_CONSTANT detail::expressions::placeholder<9> _9{};    ///< The ninth argument.
IMPULSE_CONSTANT detail::expressions::placeholder<10> _10{};  ///< The tenth argument.

}  // namespace placeholders
}  // namespace impulse::inline IMPULSE_BUILD

#pragma GCC diagnostic pop
