/// @file
/// A range seen through a function.
#pragma once

#include <impulse/detail/assignable.h>
#include <impulse/detail/result_of.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// Whether an iterator may yield stand-ins for elements that are on the device.
template <class Iterator>
concept yields_proxies = reaches_device<Iterator> && !std::is_lvalue_reference_v<iterator_reference_t<Iterator>>;

template <class Function, class Iterator, class Reference>
struct transformed {
  using type = Reference;
};

/// A reference that the function returns is kept, unless it may refer to a temporary argument.
template <class Function, class Iterator>
struct transformed<Function, Iterator, use_default> {
  using argument = iterator_reference_t<unwrapped_t<Iterator>>;
  using result = exact_result_t<Function, argument>;

  static constexpr bool lasts =
      std::is_lvalue_reference_v<result> && !yields_proxies<Iterator> &&
      (std::is_lvalue_reference_v<argument> || !std::is_const_v<std::remove_reference_t<result>>);

  using type = std::conditional_t<lasts, result, std::decay_t<result>>;
};

template <class Derived, class Iterator, class Reference, class Value>
using transform_facade = iterator_facade<Derived, Iterator, or_default<Value, std::decay_t<Reference>>, Reference,
                                         space_of<Iterator>, category_t<Iterator>>;

}  // namespace detail

/// Yields `function(*base)`, computed at each read. An algorithm can write through it if the function returns a
/// reference. Under nvcc a `__device__` lambda must declare its return type, unless `Reference` names it.
template <class Function, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public detail::transform_facade<transform_iterator<Function, Iterator, Reference, Value>, Iterator,
                                      typename detail::transformed<Function, Iterator, Reference>::type, Value> {
 public:
  using reference = typename detail::transformed<Function, Iterator, Reference>::type;

  transform_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE transform_iterator(const Iterator& base, Function function)
      : transform_iterator::iterator_facade(base), function_(function) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit transform_iterator(const Iterator& base) : transform_iterator(base, Function{}) {}

  /// Converts as the base does: from a mutable iterator to a constant one, for example.
  IMPULSE_EITHER_SIDE
  template <std::convertible_to<Function> OtherFunction, std::convertible_to<Iterator> Other, class... Types>
  IMPULSE_HOST_DEVICE transform_iterator(const transform_iterator<OtherFunction, Other, Types...>& other)
      : transform_iterator(other.base(), other.functor()) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator*() const { return call(*base()); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator[](detail::index n) const { return call(base()[n]); }

  /// The iterator that it adapts.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Iterator& base() const { return this->position(); }

  /// The function that it applies.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Function& functor() const { return function_.get(); }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return transform_iterator<Function, detail::unwrapped_t<Iterator>, Reference, Value>(detail::unwrap(base()),
                                                                                         functor());
  }

 private:
  IMPULSE_EITHER_SIDE
  template <class Element>
  IMPULSE_HOST_DEVICE reference call(Element&& element) const {
    if constexpr (detail::yields_proxies<Iterator>) {
      iterator_value_t<Iterator> value = element;  // the function is written for elements, not for their proxies
      return function_.get()(value);
    } else {
      return function_.get()(static_cast<Element&&>(element));
    }
  }

  detail::assignable<Function> function_;
};

/// A `transform_iterator` that applies `function` to the elements of `base`.
IMPULSE_EITHER_SIDE
template <class Function, class Iterator>
IMPULSE_HOST_DEVICE transform_iterator<Function, Iterator> make_transform_iterator(Iterator base, Function function) {
  return {base, function};
}

}  // namespace impulse::inline IMPULSE_BUILD
