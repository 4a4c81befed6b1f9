// Late arguments: counts, positions and values that only queued work can read, because earlier queued work writes them.
//
// A primitive passes them on untouched. Each kernel or task resolves its arguments once, as it starts, and from there
// on sees plain counts, iterators and values. That is all that a back end has to know about deferred results.
#pragma once

#include <impulse/detail/portable.h>
#include <impulse/iterator/iterator_traits.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class T>
concept late = requires { typename T::is_late; };

/// What queued work sees of an argument.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE auto resolve(const T& argument) {
  if constexpr (late<T>) {
    return argument.resolve();
  } else {
    return detail::unwrap(argument);
  }
}

template <class T>
using resolved_t = decltype(detail::resolve(std::declval<const T&>()));

/// The element type of an iterator argument, late or not.
template <class Iterator>
using element_t = iterator_value_t<resolved_t<Iterator>>;

/// Resolves what the host can, so that calls which differ only in wrappers share their kernels.
template <class T>
auto resolve_early(const T& argument) {
  if constexpr (late<T>) {
    return argument;
  } else {
    return detail::unwrap(argument);
  }
}

template <class T>
struct late_value {
  using is_late = void;

  const T* cell;

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE T resolve() const { return *cell; }
};

/// A constant plus a weighted sum of cells, so that arithmetic on positions needs no kernel. The clamp keeps a range
/// whose ends are the wrong way round, or whose producer failed, from touching memory beyond its bound.
struct late_count {
  using is_late = void;
  static constexpr int most_terms = 3;

  index constant = 0;
  index lower = 0;
  index upper = 0;
  const index* cells[most_terms] = {};
  int weights[most_terms] = {};

  [[nodiscard]] IMPULSE_HOST_DEVICE index resolve() const {
    if (lower == upper) return lower;
    index sum = constant;
    IMPULSE_UNROLL
    for (int i = 0; i < most_terms; ++i) {
      if (cells[i] != nullptr) sum += weights[i] * *cells[i];
    }
    return larger(lower, lesser(sum, upper));
  }
};

/// The most that a count can turn out to be. Scratch and grids are sized by it; the work is not.
IMPULSE_HOST_DEVICE inline index bound(index count) { return count; }
IMPULSE_HOST_DEVICE inline index bound(const late_count& count) { return count.upper; }

/// Either kind of count as one type, for a heavy kernel that should be compiled only once.
inline late_count as_late(index count) { return {.constant = count, .lower = count, .upper = count}; }
inline late_count as_late(const late_count& count) { return count; }

template <class Iterator>
struct late_position {
  using is_late = void;

  Iterator base;
  late_count offset;

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto resolve() const { return detail::unwrap(base) + offset.resolve(); }
};

template <class Make, class... Arguments>
struct late_call {
  using is_late = void;

  portable::tuple<Arguments...> arguments;

  [[nodiscard]] IMPULSE_HOST_DEVICE auto resolve() const { return apply(std::index_sequence_for<Arguments...>{}); }

  IMPULSE_EITHER_SIDE
  template <std::size_t... Is>
  [[nodiscard]] IMPULSE_HOST_DEVICE auto apply(std::index_sequence<Is...> /*unused*/) const {
    return Make{}(detail::resolve(portable::get<Is>(arguments))...);
  }
};

/// `Make{}(arguments...)`, put off until the arguments can be read. It is how an algorithm wraps an argument that may
/// be late in an adaptor.
IMPULSE_EITHER_SIDE
template <class Make, class... Arguments>
IMPULSE_HOST_DEVICE auto compose(const Arguments&... arguments) {
  if constexpr ((late<Arguments> || ...)) {
    return late_call<Make, decltype(detail::resolve_early(arguments))...>{{detail::resolve_early(arguments)...}};
  } else {
    return Make{}(arguments...);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
