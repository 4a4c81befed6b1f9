// A tuple of numbers as one long unsigned number that orders as the tuple does: the ranks of its fields, end to end.
#pragma once

#include <impulse/detail/ordering.h>
#include <impulse/iterator/zip_reference.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Tuple, std::size_t I>
using field_t = std::remove_cvref_t<std::tuple_element_t<I, Tuple>>;

template <class Tuple, class Fields = std::make_index_sequence<std::tuple_size<Tuple>::value>>
inline constexpr bool has_only_numbers = false;

template <class Tuple, std::size_t... Is>
inline constexpr bool has_only_numbers<Tuple, std::index_sequence<Is...>> = (number<field_t<Tuple, Is>> && ...);

/// A type of the user's own is left out, even if it has a tuple's interface: its `<` may mean anything.
template <class T>
inline constexpr bool is_tuple = false;

template <class First, class... Rest>
inline constexpr bool is_tuple<std::tuple<First, Rest...>> = true;

template <class First, class Second>
inline constexpr bool is_tuple<std::pair<First, Second>> = true;

/// What a zip yields, and under nvcc what `tie` returns.
template <class First, class... Rest>
inline constexpr bool is_tuple<zip_reference<First, Rest...>> = true;

#if defined(IMPULSE_CUDA)
template <class First, class... Rest>
inline constexpr bool is_tuple<portable::tuple<First, Rest...>> = true;

template <class First, class Second>
inline constexpr bool is_tuple<portable::pair<First, Second>> = true;
#endif

template <class Tuple, class Compare>
concept packable =
    is_tuple<Tuple> && has_only_numbers<Tuple> && (ascending<Compare, Tuple> || descending<Compare, Tuple>);

template <class Tuple, bool Descending, class Fields = std::make_index_sequence<std::tuple_size<Tuple>::value>>
class packed_ranks;

/// Words are numbered from the least significant, and a field may straddle two.
template <class Tuple, bool Descending, std::size_t... Is>
class packed_ranks<Tuple, Descending, std::index_sequence<Is...>> {
  template <std::size_t First>
  static constexpr int bits_from = (0 + ... + (Is >= First ? 8 * static_cast<int>(sizeof(field_t<Tuple, Is>)) : 0));

 public:
  static constexpr int words = divide_up(bits_from<0>, 64);

  template <int Word>
  IMPULSE_HOST_DEVICE static auto word(const Tuple& fields) {
    using type = std::conditional_t<(bits_from<0> - 64 * Word > 32), std::uint64_t, std::uint32_t>;
    return static_cast<type>((part<Word, Is>(fields) | ...));
  }

  template <int Word = words - 1>
  IMPULSE_HOST_DEVICE static bool before(const Tuple& a, const Tuple& b) {
    if constexpr (Word > 0) {
      if (word<Word>(a) == word<Word>(b)) return before<Word - 1>(a, b);
    }
    return word<Word>(a) < word<Word>(b);
  }

 private:
  IMPULSE_EITHER_SIDE
  template <int Word, std::size_t I>
  IMPULSE_HOST_DEVICE static std::uint64_t part([[maybe_unused]] const Tuple& fields) {
    constexpr int shift = bits_from<I + 1> - 64 * Word;
    if constexpr (shift <= -64 || shift >= 64) {
      return 0;
    } else {
      using portable::get;
      const std::uint64_t rank = number_order<field_t<Tuple, I>, Descending>::rank(get<I>(fields));
      return rank << larger(shift, 0) >> larger(-shift, 0);
    }
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
