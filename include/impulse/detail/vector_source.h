// What the vectors can be filled from, and compared with.
#pragma once

#include <impulse/iterator/iterator_traits.h>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace impulse::inline IMPULSE_BUILD {

/// The type of `no_init`.
struct no_init_t {
  explicit no_init_t() = default;
};

/// The type of `default_init`.
struct default_init_t {
  explicit default_init_t() = default;
};

/// In place of a value, tells a vector's constructor or `resize` that the new elements need none. Elements that have a
/// destructor or their own copy constructor are made all the same.
inline constexpr no_init_t no_init{};

/// In place of a value, tells a vector's constructor or `resize` to run the elements' default constructor if they have
/// one, and otherwise to leave them uninitialised.
inline constexpr default_init_t default_init{};

namespace detail {

template <class T, class Allocator>
class basic_vector;

template <class Vector>
concept own_vector =
    std::derived_from<Vector, basic_vector<typename Vector::value_type, typename Vector::allocator_type>>;

/// The vectors that convert to and compare with ours.
template <class Vector>
concept any_vector =
    own_vector<Vector> ||
    std::derived_from<Vector, std::vector<typename Vector::value_type, typename Vector::allocator_type>>;

template <class Tag>
concept init_tag = std::same_as<Tag, no_init_t> || std::same_as<Tag, default_init_t>;

template <class Iterator>
std::size_t checked_length(const char* name, const Iterator& first, const Iterator& last) {
  const index length = last - first;
  if (length < 0) throw std::invalid_argument(std::string("impulse::") + name + ": `last` comes before `first`");
  return static_cast<std::size_t>(length);
}

template <class Vector>
decltype(auto) on_host(const Vector& vector) {
  if constexpr (reaches_device<typename Vector::const_iterator>) {
    return basic_vector<typename Vector::value_type, std::allocator<typename Vector::value_type>>(vector);
  } else {
    return (vector);
  }
}

/// Elements are compared on the host.
template <any_vector A, any_vector B>
  requires(own_vector<A> || own_vector<B>)
bool operator==(const A& a, const B& b) {
  if (a.size() != b.size()) return false;
  const auto& left = detail::on_host(a);
  const auto& right = detail::on_host(b);
  return std::equal(left.begin(), left.end(), right.begin());
}

}  // namespace detail
}  // namespace impulse::inline IMPULSE_BUILD
