// What the sorts move: keys, with or without values.
//
// Every use of the caller's iterators and comparator is a host/device function here, so that the host-only sorts also
// compile for arguments that work in device code alone.
#pragma once

#include <impulse/backend/merge_path.h>
#include <impulse/detail/portable.h>
#include <impulse/iterator/iterator_traits.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// One column of a sort. Behind a proxy reference an element is read as its value type, since a copy of the proxy would
/// change when the element does.
template <class Iterator>
struct column {
  using value = iterator_value_t<Iterator>;
  static constexpr bool direct = std::is_lvalue_reference_v<iterator_reference_t<Iterator>>;

  Iterator first;

  column() = default;

  // Spelled out only to tell nvcc that copying an iterator may be host code, as for a `std::deque`.
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE column(const Iterator& start) : first(start) {}  // NOLINT(google-explicit-constructor)
  IMPULSE_EITHER_SIDE
  column(const column&) = default;
  IMPULSE_EITHER_SIDE
  column& operator=(const column&) = default;

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE std::conditional_t<direct, iterator_reference_t<Iterator>, value> look(
      index i) const {
    return *(first + i);
  }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE std::conditional_t<direct, value&&, value> take(index i) const {
    return portable::move(*(first + i));
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void put(index i, value&& item) const { *(first + i) = portable::move(item); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE column operator+(index offset) const { return {first + offset}; }
};

template <>
struct column<none> {
  using value = none;

  none first;

  [[nodiscard]] IMPULSE_HOST_DEVICE static none take(index /*unused*/) { return {}; }
  IMPULSE_HOST_DEVICE static void put(index /*unused*/, none /*unused*/) {}
  IMPULSE_HOST_DEVICE column operator+(index /*unused*/) const { return {}; }
};

template <class Keys, class Values>
struct rows {
  using key = typename column<Keys>::value;
  using value = typename column<Values>::value;
  static constexpr bool has_values = !std::is_same_v<Values, none>;
  static constexpr auto row_bytes = static_cast<index>(sizeof(key) + (has_values ? sizeof(value) : 0));

  /// Room for such rows in plain memory.
  using spare = rows<key*, std::conditional_t<has_values, value*, none>>;

  column<Keys> keys;
  column<Values> values;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE rows operator+(index offset) const { return {keys + offset, values + offset}; }

  /// Moves row `from` of `source` to row `to`, which must be another row.
  IMPULSE_EITHER_SIDE
  template <class Source>
  IMPULSE_HOST_DEVICE void fetch(index to, const Source& source, index from) const {
    keys.put(to, source.keys.take(from));
    values.put(to, source.values.take(from));
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void exchange(index i, index j) const {
    key held_key = keys.take(i);
    value held_value = values.take(i);
    fetch(i, *this, j);
    keys.put(j, portable::move(held_key));
    values.put(j, portable::move(held_value));
  }

  /// Whether row `i` belongs strictly before row `j`.
  IMPULSE_EITHER_SIDE
  template <class Compare>
  [[nodiscard]] IMPULSE_HOST_DEVICE bool before(index i, index j, Compare& compare) const {
    return static_cast<bool>(compare(keys.look(i), keys.look(j)));
  }
};

template <class From, class To>
void move_rows(From from, To to, index count) {
  for (index i = 0; i < count; ++i) to.fetch(i, from, i);
}

IMPULSE_EITHER_SIDE
template <class Rows, class Compare>
IMPULSE_HOST_DEVICE void insertion_sort(Rows data, index count, Compare& compare) {
  for (index i = 1; i < count; ++i) {
    if (!data.before(i, i - 1, compare)) continue;
    typename Rows::key key = data.keys.take(i);
    typename Rows::value value = data.values.take(i);
    index hole = i;
    do {
      data.fetch(hole, data, hole - 1);
    } while (--hole > 0 && compare(key, data.keys.look(hole - 1)));
    data.keys.put(hole, portable::move(key));
    data.values.put(hole, portable::move(value));
  }
}

/// The `merge_path` of the runs `[0, middle)` and `[middle, count)`.
IMPULSE_EITHER_SIDE
template <class Rows, class Compare>
IMPULSE_HOST_DEVICE index merge_split(Rows data, index middle, index count, index rank, Compare& compare) {
  using keys = decltype(data.keys.first);
  const run_order<keys, keys, Compare> order{data.keys.first, data.keys.first + middle, compare};
  return detail::merge_path<index>(order, {middle, count - middle}, rank);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
