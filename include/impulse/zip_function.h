/// @file
/// Lets a function of several arguments take the tuples of a `zip_iterator`.
#pragma once

#include <impulse/detail/result_of.h>
#include <impulse/tuple.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Tuple>
using parts_of = std::make_index_sequence<tuple_size<std::remove_cvref_t<Tuple>>::value>;

IMPULSE_EITHER_SIDE
template <class Function, class Tuple, std::size_t... Is>
IMPULSE_HOST_DEVICE auto call_with_parts(Function& function, Tuple&& parts, std::index_sequence<Is...> /*unused*/)
    -> decltype(function(portable::get<Is>(static_cast<Tuple&&>(parts))...)) {
  return function(portable::get<Is>(static_cast<Tuple&&>(parts))...);
}

}  // namespace detail

/// Takes a tuple, and calls a function with its parts as the arguments.
template <class Function>
class zip_function {
 public:
  zip_function() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE zip_function(Function function) : function_(static_cast<Function&&>(function)) {}

  IMPULSE_EITHER_SIDE
  template <class Tuple>
  IMPULSE_HOST_DEVICE auto operator()(Tuple&& parts) const
      -> decltype(detail::call_with_parts(std::declval<Function&>(), static_cast<Tuple&&>(parts),
                                          detail::parts_of<Tuple>{})) {
    return detail::call_with_parts(function_, static_cast<Tuple&&>(parts), detail::parts_of<Tuple>{});
  }

  /// The function that it calls.
  [[nodiscard]] IMPULSE_HOST_DEVICE Function& underlying_function() const { return function_; }

 private:
  mutable Function function_;  // whose call operator need not be const
};

template <class Function>
struct detail::hides_result<zip_function<Function>> : detail::hides_result<Function> {};

/// A `zip_function` that calls `function`.
IMPULSE_EITHER_SIDE
template <class Function>
IMPULSE_HOST_DEVICE zip_function<std::decay_t<Function>> make_zip_function(Function&& function) {
  return {static_cast<Function&&>(function)};
}

}  // namespace impulse::inline IMPULSE_BUILD
