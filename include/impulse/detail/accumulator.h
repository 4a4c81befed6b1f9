// The type in which a fold is carried out.
#pragma once

#include <impulse/detail/result_of.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Operator, class Init, class Element>
concept combines = hides_result<Operator>::value || std::is_invocable_v<Operator&, Init, Element>;

template <class Operator, class Init, class Element>
struct accumulator {
  static_assert(combines<Operator, Init, Element>, "the operator cannot be called with (init, element)");
  using type = none;
};

template <class Operator, class Init, class Element>
  requires combines<Operator, Init, Element>
struct accumulator<Operator, Init, Element> {
  using result = result_t<Operator, Init, Element>;
  static constexpr bool converts = std::is_constructible_v<result, Element> && std::is_constructible_v<result, Init>;
  static_assert(converts,
                "parts of the range are folded on their own, so the init and the elements must convert to what the "
                "operator returns; transform the elements first");
  using type = std::conditional_t<converts, result, none>;
};

/// What the operator returns for (init, element), as in `std::ranges::fold_left`; `none` after an error above.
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
