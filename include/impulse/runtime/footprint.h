// The memory that a call's arguments point to, as far as their types show it, for IMPULSE_CHECK (check.h).
//
// An algorithm declares nothing. A range has its length, and any other position is taken for one element. The outputs
// are the positions whose ends the body returns, unless one of those is in its first range: such a call is a search, or
// works in place.
#pragma once

#include <impulse/iterator/reverse_iterator.h>
#include <impulse/runtime/arguments.h>

#include <cstdint>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail::checks {

/// One pointer in one argument: a zip has several.
struct stretch {
  const void* argument;  ///< the position that holds the pointer
  int ordinal;           ///< of that position among the call's, from zero
  bool is_range;
  bool adapted;    ///< an adaptor or a late offset hides which elements are used
  bool has_proxy;  ///< its type says that it points to the device, so the host's own loops copy each element
  index least;     ///< how many elements are certain to be used
  index most;      ///< and how many may be
  index step = 1;  ///< the bytes from one element to the next: negative if it runs backwards
  bool written = false;
  int outputs_before = 0;  ///< among the positions
  std::uintptr_t first = 0;
};

template <class T>
inline constexpr bool is_extent = false;
template <class First, class Count>
inline constexpr bool is_extent<extent<First, Count>> = true;

template <class T>
inline constexpr bool is_position = iterator<T>;
template <class Iterator>
inline constexpr bool is_position<late_position<Iterator>> = true;

template <class T>
inline constexpr bool runs_backwards = false;
template <class Iterator>
inline constexpr bool runs_backwards<reverse_iterator<Iterator>> = true;
template <class Iterator>
inline constexpr bool runs_backwards<std::reverse_iterator<Iterator>> = true;

/// The element type of an argument that is a range or a position, and else `void`.
template <class T>
struct held {
  using type = void;
};
template <iterator T>
struct held<T> : std::type_identity<iterator_value_t<T>> {};
template <class First, class Count>
struct held<extent<First, Count>> : held<First> {};
template <class Iterator>
struct held<late_position<Iterator>> : held<Iterator> {};

/// A pointer may be an element, such as the value of a `fill`, and then it can point anywhere.
template <class T, class... Elements>
concept may_be_element = ((!std::is_arithmetic_v<Elements> && std::is_convertible_v<const T&, Elements>) || ...);

class footprint {
 public:
  /// `result` is what the body returned for these arguments, in its first pass.
  template <class Result, class... Arguments>
  explicit footprint(const Result& result, const Arguments&... arguments) {
    (add<typename held<Arguments>::type...>(arguments), ...);
    add_result(result);
    settle_outputs();
  }

  [[nodiscard]] const std::vector<stretch>& stretches() const { return stretches_; }

  /// The bound of the longest range. Most algorithms use that much of each other position.
  [[nodiscard]] index length() const { return length_; }

 private:
  template <class... Elements, class T>
  void add([[maybe_unused]] const T& argument) {
    if constexpr (is_extent<T>) {
      const late_count count = as_late(argument.count);
      if (positions_ == 0) first_range_ = std::addressof(argument.first);
      length_ = positions_ == 0 ? count.upper : larger(length_, count.upper);
      walk(argument.first,
           {std::addressof(argument.first), positions_++, true, false, false, count.lower, count.upper});
    } else if constexpr (is_position<T>) {
      if constexpr (!may_be_element<T, Elements...>) {
        const index used = lesser<index>(length_, 1);
        walk(argument, {std::addressof(argument), positions_++, false, false, false, used, used});
      }
    }
  }

  template <class Iterator>
  void walk(const late_position<Iterator>& at, stretch found) {
    found.adapted = true;
    walk(at.base, found);
  }

  template <class Iterator>
  void walk([[maybe_unused]] const Iterator& at, [[maybe_unused]] stretch found) {
    if constexpr (space_of<Iterator> == space::neutral) {
      return;
    } else if constexpr (std::is_pointer_v<unwrapped_t<Iterator>>) {
      found.has_proxy = space_of<Iterator> == space::device;
      if constexpr (requires(unwrapped_t<Iterator> pointer) { pointer + 1; }) {
        keep(found, reinterpret_cast<std::uintptr_t>(detail::unwrap(at)), sizeof(*detail::unwrap(at)));
      }
    } else if constexpr (requires { portable::get<0>(at.get_iterator_tuple()); }) {
      using parts = decltype(at.get_iterator_tuple());
      walk_parts(at.get_iterator_tuple(), found,
                 std::make_index_sequence<portable::tuple_size<std::decay_t<parts>>::value>{});
    } else if constexpr (requires { at.base(); }) {
      if (runs_backwards<Iterator>) found.step = -found.step;
      found.adapted = found.adapted || !runs_backwards<Iterator>;
      walk(at.base(), found);
    }
  }

  template <class Parts, std::size_t... Is>
  void walk_parts(const Parts& parts, const stretch& found, std::index_sequence<Is...> /*unused*/) {
    (walk(portable::get<Is>(parts), found), ...);
  }

  [[gnu::cold, gnu::noinline]] void keep(stretch found, std::uintptr_t address, std::size_t element_bytes) {
    found.first = found.step < 0 && address != 0 ? address - element_bytes : address;
    found.step *= static_cast<index>(element_bytes);
    if (found.most > 0) stretches_.push_back(found);
  }

  template <class Result>
  void add_result(const Result& /*unused*/) {}

  template <class First, class Second>
  void add_result(const both<First, Second>& results) {
    add_result(results.first);
    add_result(results.second);
  }

  template <class Start, class Count>
  void add_result(const advanced<Start, Count>& end) {
    if constexpr (requires { as_late(end.count); }) {
      add_output(std::addressof(end.start), as_late(end.count));
    } else {
      add_output(std::addressof(end.start), late_count{});
    }
  }

  /// An output that may get an element is held to having room for it.
  void add_output(const void* position, const late_count& count) {
    returns_first_range_ = returns_first_range_ || position == first_range_;
    for (stretch& each : stretches_) {
      if (each.argument != position || position == first_range_) continue;
      each.written = true;
      each.least = larger(count.lower, lesser<index>(count.upper, 1));
    }
  }

  void settle_outputs() {
    const stretch* before = nullptr;
    for (stretch& each : stretches_) {
      each.written = each.written && !returns_first_range_;
      if (before != nullptr) {
        each.outputs_before = before->outputs_before + (before->written && before->ordinal != each.ordinal ? 1 : 0);
      }
      before = &each;
    }
  }

  std::vector<stretch> stretches_;
  int positions_ = 0;
  const void* first_range_ = nullptr;
  index length_ = 1;
  bool returns_first_range_ = false;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::checks
