/// @file
/// Makes an iterator that differs from another in only a few functions.
#pragma once

#include <impulse/iterator/iterator_facade.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// `Given`, or else a trait of `Base`. That is looked up only then, because a base need not be an iterator.
template <class Given, template <class> class Trait, class Base>
struct given_or {
  using type = Given;
};

template <template <class> class Trait, class Base>
struct given_or<use_default, Trait, Base> {
  using type = Trait<Base>;
};

template <class Derived, class Base, class Value, class System, class Traversal, class Reference, class Difference>
using adaptor_facade = impulse::iterator_facade<
    Derived, typename given_or<Value, iterator_value_t, Base>::type,
    typename given_or<System, iterator_system_t, Base>::type,
    typename given_or<Traversal, iterator_traversal_t, Base>::type,
    typename given_or<or_default<Reference, std::conditional_t<std::is_same_v<Value, use_default>, use_default,
                                                               std::add_lvalue_reference_t<Value>>>,
                      iterator_reference_t, Base>::type,
    typename given_or<Difference, iterator_difference_t, Base>::type>;

}  // namespace detail

/// An `iterator_facade` that holds a `Base` and hands every operation on to it. `Derived` hides the ones that it wants
/// to change, most often `dereference`. Each type that is left as `use_default` is the base's, except that naming a
/// `Value` makes the reference `Value&`.
template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default, class Difference = use_default>
class iterator_adaptor : public detail::adaptor_facade<Derived, Base, Value, System, Traversal, Reference, Difference> {
 protected:
  using super_t = detail::adaptor_facade<Derived, Base, Value, System, Traversal, Reference, Difference>;

 public:
  using base_type = Base;
  using reference = typename super_t::reference;
  using difference_type = typename super_t::difference_type;

  iterator_adaptor() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit iterator_adaptor(const Base& adapted) : adapted_(adapted) {}

  /// The iterator that it adapts.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Base& base() const { return adapted_; }

 protected:
  [[nodiscard]] IMPULSE_HOST_DEVICE const Base& base_reference() const { return adapted_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Base& base_reference() { return adapted_; }

 private:
  friend class iterator_core_access;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference dereference() const { return *adapted_; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void increment() { ++adapted_; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void decrement() { --adapted_; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void advance(difference_type n) { adapted_ = static_cast<Base>(adapted_ + n); }

  IMPULSE_EITHER_SIDE
  template <class... Other>
  IMPULSE_HOST_DEVICE bool equal(const iterator_adaptor<Other...>& other) const {
    return adapted_ == other.base();
  }

  IMPULSE_EITHER_SIDE
  template <class... Other>
  IMPULSE_HOST_DEVICE difference_type distance_to(const iterator_adaptor<Other...>& other) const {
    return static_cast<difference_type>(other.base() - adapted_);
  }

  Base adapted_;
};

}  // namespace impulse::inline IMPULSE_BUILD
