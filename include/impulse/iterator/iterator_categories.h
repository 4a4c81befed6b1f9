/// @file
/// Tags that say where an iterator's elements live, and how it can move.
#pragma once

#include <impulse/detail/config.h>

#include <iterator>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// Where elements live. It picks the policy of a call that names none, and the direction of a copy. The values are
/// bits, so that the space of a zip is the union of its parts'.
enum class space : unsigned {
  neutral = 0,  ///< computed, not stored
  host = 1,     ///< which is all that a raw pointer can be taken for
  device = 2,
  mixed = 3,
};

template <space Space>
struct system_tag {
  static constexpr space memory_space = Space;
};

/// What a `System` argument of an iterator asks for. Anything but a system, such as `use_default`, asks for nothing.
template <class System>
inline constexpr space system_space = space::neutral;

template <class System>
  requires requires { System::memory_space; }
inline constexpr space system_space<System> = System::memory_space;

template <class Category>
struct device_category : Category {
  static constexpr space memory_space = space::device;
};

}  // namespace detail

/// As a template argument of an iterator, leaves that type for the iterator to work out.
struct use_default {};

/// The system of elements in the host's memory.
using host_system_tag = detail::system_tag<detail::space::host>;

/// The system of elements in the memory of the default back end.
using device_system_tag = detail::system_tag<detail::space::device>;

/// The system of elements that are computed, so that any back end can have them.
using any_system_tag = detail::system_tag<detail::space::neutral>;

/// The categories of the host are the standard's.
using input_host_iterator_tag = std::input_iterator_tag;
using output_host_iterator_tag = std::output_iterator_tag;
using forward_host_iterator_tag = std::forward_iterator_tag;
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;

/// As the `iterator_category` of your own iterator, each of these says that its elements are on the device.
using input_device_iterator_tag = detail::device_category<std::input_iterator_tag>;
using output_device_iterator_tag = detail::device_category<std::output_iterator_tag>;
using forward_device_iterator_tag = detail::device_category<std::forward_iterator_tag>;
using bidirectional_device_iterator_tag = detail::device_category<std::bidirectional_iterator_tag>;
using random_access_device_iterator_tag = detail::device_category<std::random_access_iterator_tag>;

/// An iterator that cannot move.
struct no_traversal_tag {};

/// One that has `++`.
struct incrementable_traversal_tag : no_traversal_tag {};

/// One that has `==` too.
struct single_pass_traversal_tag : incrementable_traversal_tag {};

/// One whose range can be walked more than once.
struct forward_traversal_tag : single_pass_traversal_tag {};

/// One that has `--` too.
struct bidirectional_traversal_tag : forward_traversal_tag {};

/// One that moves any distance in one step.
struct random_access_traversal_tag : bidirectional_traversal_tag {};

namespace detail {

template <class Given, class Default>
using or_default = std::conditional_t<std::is_same_v<Given, use_default>, Default, Given>;

template <class Category, class Traversal>
struct movement {
  using category = Category;
  using traversal = Traversal;
};

template <class Category, class Traversal, class... Tags>
concept all_reach = ((std::is_convertible_v<Tags, Category> || std::is_convertible_v<Tags, Traversal>) && ...);

/// The most that all of these tags allow, up to random access. Each may be a category or a traversal.
template <class... Tags>
constexpr auto common_movement() {
  if constexpr (all_reach<std::random_access_iterator_tag, random_access_traversal_tag, Tags...>) {
    return movement<std::random_access_iterator_tag, random_access_traversal_tag>{};
  } else if constexpr (all_reach<std::bidirectional_iterator_tag, bidirectional_traversal_tag, Tags...>) {
    return movement<std::bidirectional_iterator_tag, bidirectional_traversal_tag>{};
  } else if constexpr (all_reach<std::forward_iterator_tag, forward_traversal_tag, Tags...>) {
    return movement<std::forward_iterator_tag, forward_traversal_tag>{};
  } else if constexpr (all_reach<std::input_iterator_tag, single_pass_traversal_tag, Tags...>) {
    return movement<std::input_iterator_tag, single_pass_traversal_tag>{};
  } else {
    return movement<std::output_iterator_tag, incrementable_traversal_tag>{};
  }
}

template <class... Tags>
using movement_t = decltype(detail::common_movement<Tags...>());

}  // namespace detail
}  // namespace impulse::inline IMPULSE_BUILD
