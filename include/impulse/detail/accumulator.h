// The type in which a fold is carried out.
#pragma once

#include <impulse/detail/result_of.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Operator, class Init, class Element>
struct accumulator {
  static_assert(std::is_invocable_v<Operator&, Init, Element> || hides_result<Operator>::value,
                "the operator cannot be called with (init, element)");
  using type = result_t<Operator, Init, Element>;
  static_assert(std::is_constructible_v<type, Element> && std::is_constructible_v<type, Init>,
                "parts of the range are folded on their own, so the init and the elements must convert to what the "
                "operator returns; transform the elements first");
};

/// What the operator returns for (init, element), as in `std::ranges::fold_left`.
template <class Operator, class Init, class Element>
using accumulator_t = typename accumulator<Operator, Init, Element>::type;

template <class Accumulator, class Output>
struct widened {
  using type = Accumulator;
};

template <std::floating_point Accumulator, std::floating_point Output>
  requires(sizeof(Output) > sizeof(Accumulator))
struct widened<Accumulator, Output> {
  using type = Output;
};

/// A signed accumulator stays signed, or a `maximum` would change its answer.
template <std::integral Accumulator, std::integral Output>
  requires(sizeof(Output) > sizeof(Accumulator))
struct widened<Accumulator, Output> {
  using type = std::conditional_t<std::is_signed_v<Accumulator>, std::make_signed_t<Output>, Output>;
};

/// The accumulator of a fold that writes to `Output`: integer to wider integer, or float to wider float.
template <class Operator, class Init, class Element, class Output>
using running_t = typename widened<accumulator_t<Operator, Init, Element>, iterator_value_t<Output>>::type;

}  // namespace impulse::inline IMPULSE_BUILD::detail
