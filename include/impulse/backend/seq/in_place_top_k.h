// The first keys of a stable sort in device code, which has no memory but the output.
#pragma once

#include <impulse/backend/seq/element.h>
#include <impulse/backend/seq/in_place_sort.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Whether what is written to `Output` from `Input` can be read back unchanged.
template <class Output, class Input>
concept keeps =
    std::same_as<Input, none> || (std::same_as<iterator_value_t<Output>, iterator_value_t<Input>> &&
                                  std::is_convertible_v<iterator_reference_t<Output>, iterator_value_t<Input>>);

IMPULSE_EITHER_SIDE
template <class From, class KeysOutput, class ValuesOutput>
IMPULSE_HOST_DEVICE void copy_row(const From& from, index i, const KeysOutput& keys,
                                  [[maybe_unused]] const ValuesOutput& values, index to) {
  seq::write(keys + to, from.keys.look(i));
  if constexpr (From::has_values) seq::write(values + to, from.values.look(i));
}

/// Restores a heap whose root is its last key in the order, after the key at `hole` has changed.
IMPULSE_EITHER_SIDE
template <class Rows, class Compare>
IMPULSE_HOST_DEVICE void sift_down(Rows heap, index hole, index size, Compare& compare) {
  for (index child = 2 * hole + 1; child < size; hole = child, child = 2 * hole + 1) {
    if (child + 1 < size && heap.before(child, child + 1, compare)) ++child;
    if (!heap.before(hole, child, compare)) return;
    heap.exchange(hole, child);
  }
}

/// A heap finds the last key that is wanted, and how many that tie with it are. It forgets the order of ties, so a
/// second pass takes the rows themselves.
IMPULSE_EITHER_SIDE
template <class From, class KeysOutput, class ValuesOutput, class Compare>
IMPULSE_HOST_DEVICE void top_k_by_heap(From from, index count, index wanted, KeysOutput keys, ValuesOutput values,
                                       Compare& compare) {
  const rows<KeysOutput, none> heap{{keys}, {}};
  for (index i = 0; i < wanted; ++i) seq::write(keys + i, from.keys.look(i));
  for (index i = wanted / 2; i-- > 0;) seq::sift_down(heap, i, wanted, compare);
  for (index i = wanted; i < count; ++i) {
    if (!compare(from.keys.look(i), heap.keys.look(0))) continue;
    seq::write(keys, from.keys.look(i));
    seq::sift_down(heap, 0, wanted, compare);
  }
  index ties = 0;
  for (index i = 0; i < wanted; ++i) ties += heap.before(i, 0, compare) ? 0 : 1;

  typename From::key last = heap.keys.look(0);
  for (index i = 0, taken = 0; taken < wanted; ++i) {
    const bool is_needed = count - i == wanted - taken;  // by a comparator that is no order, too
    if (is_needed || compare(from.keys.look(i), last) || (!compare(last, from.keys.look(i)) && ties-- > 0)) {
      seq::copy_row(from, i, keys, values, taken++);
    }
  }
  seq::in_place_sort(rows<KeysOutput, ValuesOutput>{{keys}, {values}}, wanted, compare);
}

/// With an output that cannot be read there is no memory at all, and each row takes a pass of its own.
IMPULSE_EITHER_SIDE
template <class From, class KeysOutput, class ValuesOutput, class Compare>
IMPULSE_HOST_DEVICE void top_k_by_passes(From from, index count, index wanted, KeysOutput keys, ValuesOutput values,
                                         Compare& compare) {
  for (index taken = 0, previous = -1; taken < wanted; ++taken) {
    index next = -1;
    for (index i = 0; i < count; ++i) {
      const bool is_left =
          previous < 0 || (i > previous ? !from.before(i, previous, compare) : from.before(previous, i, compare));
      if (is_left && (next < 0 || from.before(i, next, compare))) next = i;
    }
    previous = larger<index>(next, 0);
    seq::copy_row(from, previous, keys, values, taken);
  }
}

/// Returns how many rows it wrote.
IMPULSE_EITHER_SIDE
template <class Keys, class Values, class KeysOutput, class ValuesOutput, class Compare>
IMPULSE_HOST_DEVICE index in_place_top_k(Keys keys, Values values, index count, index k, KeysOutput keys_output,
                                         ValuesOutput values_output, Compare compare) {
  const rows<Keys, Values> from{{keys}, {values}};
  const index wanted = lesser(k, count);
  if constexpr (keeps<KeysOutput, Keys> && keeps<ValuesOutput, Values>) {
    if (wanted > 0) seq::top_k_by_heap(from, count, wanted, keys_output, values_output, compare);
  } else {
    seq::top_k_by_passes(from, count, wanted, keys_output, values_output, compare);
  }
  return wanted;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
