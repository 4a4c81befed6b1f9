// What the random engines and distributions share: bit masks, the bounds of a generator, and state as text.
#pragma once

#include <impulse/pair.h>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

// These are variables because device code cannot call the functions that they come from.
template <class T>
inline constexpr T greatest_of = std::numeric_limits<T>::max();

template <class T>
inline constexpr T lowest_of = std::numeric_limits<T>::lowest();

template <class Word, std::size_t Bits>
inline constexpr Word low_bits =
    Bits == 0 ? Word{0} : static_cast<Word>(greatest_of<Word> >> (8 * sizeof(Word) - Bits));

/// A generator's `min` and `max` are constants if it is like Thrust's, and functions if it is like the standard's.
template <class Bound>
constexpr auto bound_value(Bound given) {
  if constexpr (std::is_invocable_v<Bound>) {
    return given();
  } else {
    return given;
  }
}

template <class Generator>
inline constexpr auto least_draw = detail::bound_value(Generator::min);

template <class Generator>
inline constexpr auto draw_span =
    static_cast<typename Generator::result_type>(detail::bound_value(Generator::max) - least_draw<Generator>);

/// Sets a stream, for as long as it lives, to the format in which numbers survive a round trip.
template <class Stream>
class exact_format {
 public:
  explicit exact_format(Stream& stream)
      : stream_(stream),
        flags_(stream.flags(Stream::dec | Stream::skipws)),
        precision_(static_cast<int>(stream.precision(std::numeric_limits<long double>::max_digits10))) {}
  exact_format(const exact_format&) = delete;
  exact_format& operator=(const exact_format&) = delete;

  ~exact_format() {
    stream_.flags(flags_);
    stream_.precision(precision_);
  }

 private:
  Stream& stream_;
  typename Stream::fmtflags flags_;
  int precision_;
};

/// Keeps an integer of one byte from being taken for a character.
template <class T>
using as_text_t = std::conditional_t<std::is_integral_v<T> && sizeof(T) == 1, int, T>;

template <class Stream, class First, class... Rest>
Stream& write_state(Stream& out, const First& first, const Rest&... rest) {
  const exact_format format(out);
  out << static_cast<as_text_t<First>>(first);
  (static_cast<void>(out << ' ' << static_cast<as_text_t<Rest>>(rest)), ...);
  return out;
}

template <class Stream, class First, class... Rest>
Stream& read_state(Stream& in, First& first, Rest&... rest) {
  const exact_format format(in);
  as_text_t<First> text = first;
  if (in >> text) first = static_cast<First>(text);
  (static_cast<void>(detail::read_state(in, rest)), ...);
  return in;
}

/// Gives `<<` and `>>` to a class that has `save` and `restore`. Bad text leaves the object as it was.
template <class Derived>
class with_text_form {
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Derived& object) {
    write(out, object);
    return out;
  }

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Derived& object) {
    read(in, object);
    return in;
  }

  template <class Stream>
  static void write(Stream& out, const Derived& object) {
    object.save(out);
  }

  template <class Stream>
  static void read(Stream& in, Derived& object) {
    Derived restored = object;
    restored.restore(in);
    if (in) object = restored;
  }
};

/// The members of a distribution that has two parameters. `Derived` has the call that takes them.
template <class Derived, class T>
class distribution : public with_text_form<Derived> {
 public:
  using result_type = T;
  using param_type = pair<T, T>;

  IMPULSE_HOST_DEVICE explicit distribution(const param_type& parameters)
      : first_(parameters.first), second_(parameters.second) {}

  /// The next number, from the distribution's own parameters.
  IMPULSE_EITHER_SIDE
  template <class Generator>
  IMPULSE_HOST_DEVICE T operator()(Generator& generator) {
    return static_cast<Derived&>(*this)(generator, param());
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE param_type param() const { return {first_, second_}; }

  IMPULSE_HOST_DEVICE void param(const param_type& parameters) {
    first_ = parameters.first;
    second_ = parameters.second;
  }

  /// Makes later numbers independent of earlier draws.
  IMPULSE_HOST_DEVICE void reset() {}

  friend IMPULSE_HOST_DEVICE bool operator==(const Derived& a, const Derived& b) { return a.param() == b.param(); }

 private:
  friend with_text_form<Derived>;

  template <class Stream>
  void save(Stream& out) const {
    detail::write_state(out, first_, second_);
  }

  template <class Stream>
  void restore(Stream& in) {
    detail::read_state(in, first_, second_);
    static_cast<Derived&>(*this).reset();
  }

  // Not a pair, which the standard library does not make trivially copyable.
  T first_;
  T second_;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
