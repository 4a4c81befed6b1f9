// What the vectors can be filled from, and how.
#pragma once

#include <impulse/iterator/iterator_facade.h>
#include <impulse/runtime/transfer.h>

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace impulse::inline IMPULSE_BUILD {

/// The type of `no_init`.
struct no_init_t {
  explicit no_init_t() = default;
};

/// In place of a value, tells a vector's constructor or `resize` that the new elements need none.
inline constexpr no_init_t no_init{};

namespace detail {

template <class T, class Memory>
class basic_vector;

template <class Vector>
concept own_vector = std::derived_from<Vector, basic_vector<typename Vector::value_type, typename Vector::memory>>;

/// The vectors that convert to and compare with ours.
template <class Vector>
concept any_vector =
    own_vector<Vector> ||
    std::derived_from<Vector, std::vector<typename Vector::value_type, typename Vector::allocator_type>>;

template <class Iterator>
std::size_t checked_length(const char* name, const Iterator& first, const Iterator& last) {
  const index length = last - first;
  if (length < 0) throw std::invalid_argument(std::string("impulse::") + name + ": `last` comes before `first`");
  return static_cast<std::size_t>(length);
}

/// Gives `count` elements their first values, and waits.
template <class Iterator, class Pointer>
void initialise(const char* name, const Iterator& first, std::size_t count, Pointer elements) {
  if (count == 0) return;
  if constexpr (reaches_device<Iterator, Pointer>) {
    detail::transfer(name, detail::shared_policy(), first, first + static_cast<index>(count), elements);
  } else {
    std::uninitialized_copy_n(first, count, elements);
  }
}

}  // namespace detail
}  // namespace impulse::inline IMPULSE_BUILD
