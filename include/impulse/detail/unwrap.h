// The cheapest form of an iterator, for code that runs where its elements live.
#pragma once

#include <impulse/detail/iterator_base.h>

#include <memory>

namespace impulse::inline IMPULSE_BUILD {

/// Specialise it as `true_type` for an iterator of yours whose elements lie side by side. Algorithms then work on its
/// raw pointer. <impulse/type_traits/is_contiguous_iterator.h> has a macro for that.
template <class Iterator>
struct proclaim_contiguous_iterator : std::false_type {};

namespace detail {

/// A `device_reference`, ours or Thrust's: a class whose address is a wrapped pointer.
template <class Reference>
concept element_proxy = std::is_class_v<Reference> && requires(Reference element) { *(&element).get(); };

IMPULSE_EITHER_SIDE
template <class Iterator>
IMPULSE_HOST_DEVICE auto raw_address(const Iterator& at) {
  if constexpr (element_proxy<decltype(*at)>) {
    auto element = *at;
    return (&element).get();
  } else {
    return &*at;
  }
}

template <class Iterator>
using raw_element_t = decltype(*detail::raw_address(std::declval<const Iterator&>()));

/// Yields the elements behind the proxies of an iterator that cannot be rebuilt on raw pointers, such as a user's.
template <class Iterator>
class direct_iterator
    : public iterator_facade<direct_iterator<Iterator>, Iterator, std::remove_cvref_t<raw_element_t<Iterator>>,
                             raw_element_t<Iterator>, space_of<Iterator>> {
 public:
  direct_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit direct_iterator(const Iterator& base) : direct_iterator::iterator_facade(base) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE raw_element_t<Iterator> operator[](index n) const {
    return *detail::raw_address(this->position() + n);
  }
};

template <class A, class B>
inline constexpr bool same_template = false;

template <template <class> class Template, class A, class B>
inline constexpr bool same_template<Template<A>, Template<B>> = true;

template <class Iterator>
concept thrust_pointer = requires(Iterator at) {
  { at.get() } -> std::same_as<typename Iterator::raw_pointer>;
};

/// It looks like any other of Thrust's adaptors, so it is known by the function that makes it, which only its own
/// namespace supplies.
template <class Iterator>
concept thrust_vector_iterator = same_template<Iterator, decltype(make_normal_iterator(std::declval<Iterator>()))>;

/// A raw pointer for contiguous memory, and an adaptor over unwrapped bases, which the adaptor builds in its
/// `unwrapped()`. Any other iterator sheds its proxies, and whatever is no iterator is left as it is.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE auto unwrap(const T& item) {
  if constexpr (requires { item.unwrapped(); }) {
    return item.unwrapped();
  } else if constexpr (!std::is_class_v<T> || !random_access<T>) {
    return item;
  } else if constexpr (std::contiguous_iterator<T>) {
    return std::to_address(item);
  } else if constexpr (thrust_pointer<T>) {
    return item.get();
  } else if constexpr (thrust_vector_iterator<T>) {
    return detail::unwrap(item.base());
  } else if constexpr (proclaim_contiguous_iterator<T>::value) {
    return detail::raw_address(item);
  } else if constexpr (element_proxy<typename std::iterator_traits<T>::reference>) {
    return direct_iterator<T>(item);
  } else {
    return item;
  }
}

template <class T>
using unwrapped_t = decltype(detail::unwrap(std::declval<const T&>()));

}  // namespace detail
}  // namespace impulse::inline IMPULSE_BUILD
