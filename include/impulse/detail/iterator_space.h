// What counts as an iterator, and where its elements live.
#pragma once

#include <impulse/iterator/iterator_categories.h>

#include <concepts>
#include <iterator>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class T>
concept iterator = requires { typename std::iterator_traits<T>::iterator_category; };

template <class T>
concept random_access = iterator<T> && requires(const T it, index n) {
  it + n;
  it[n];
};

template <class Iterator>
using own_category_t = typename std::iterator_traits<Iterator>::iterator_category;

/// The most that all of these iterators can do, up to random access.
template <class... Iterators>
using category_t = typename movement_t<own_category_t<Iterators>...>::category;

/// Thrust's iterators are known by their shape, so that none of its headers is needed. Unless they are on the host,
/// their category is, or derives from, a template of a standard category, a system and a traversal.
template <template <class, class, class> class Tagged, class Category, class System, class Traversal>
std::type_identity<System> thrust_system(const Tagged<Category, System, Traversal>&);

template <class Category>
concept thrust_category = requires(const Category& category) { detail::thrust_system(category); };

/// Its systems on the CPU, such as OpenMP, tag a standard category. Its GPU has categories of its own.
template <class Category>
inline constexpr bool tags_standard_category = false;

template <template <class, class, class> class Tagged, class Category, class System, class Traversal>
inline constexpr bool tags_standard_category<Tagged<Category, System, Traversal>> = !thrust_category<Category>;

template <thrust_category Category>
constexpr space thrust_space() {
  using system = typename decltype(detail::thrust_system(std::declval<Category>()))::type;
  if (std::is_convertible_v<system, none>) return space::neutral;  // only its neutral system converts to any type
#if defined(IMPULSE_GPU)
  return tags_standard_category<Category> ? space::host : space::device;
#else
  return space::device;
#endif
}

/// An iterator says where it points with `static constexpr detail::space memory_space`, or else by its category.
template <class Iterator>
constexpr space own_space() {
  if constexpr (requires { Iterator::memory_space; }) {
    return Iterator::memory_space;
  } else if constexpr (!iterator<Iterator>) {
    return space::neutral;
  } else if constexpr (requires { own_category_t<Iterator>::memory_space; }) {
    return own_category_t<Iterator>::memory_space;
  } else if constexpr (thrust_category<own_category_t<Iterator>>) {
    return detail::thrust_space<own_category_t<Iterator>>();
  } else {
    return space::host;
  }
}

template <class... Iterators>
inline constexpr space space_of = static_cast<space>((0U | ... | static_cast<unsigned>(own_space<Iterators>())));

/// Whether any of these iterators reads or writes device memory.
template <class... Iterators>
inline constexpr bool reaches_device =
    space_of<Iterators...> == space::device || space_of<Iterators...> == space::mixed;

}  // namespace impulse::inline IMPULSE_BUILD::detail
