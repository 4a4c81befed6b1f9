#pragma once

#include <impulse/backend/merge_rule.h>
#include <impulse/backend/seq/element.h>
#include <impulse/backend/seq/host_sort.h>
#include <impulse/backend/seq/in_place_sort.h>
#include <impulse/backend/seq/kernel_context.h>

#include <algorithm>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Writes an element and moves the output on, unless that is `none`.
IMPULSE_EITHER_SIDE
template <class Input, class Output>
IMPULSE_HOST_DEVICE void pass_on([[maybe_unused]] const Input& input, [[maybe_unused]] Output& output) {
  if constexpr (!std::same_as<Output, none>) {
    seq::write(output, detail::element_seen(input));
    ++output;
  }
}

IMPULSE_EITHER_SIDE
template <class Keys, class Values>
IMPULSE_HOST_DEVICE void next_row(Keys& keys, [[maybe_unused]] Values& values, index& remaining) {
  ++keys;
  if constexpr (!std::same_as<Values, none>) ++values;
  --remaining;
}

IMPULSE_EITHER_SIDE
template <class Rule, class Left, class LeftValues, class Right, class RightValues, class Keys, class Values,
          class Compare>
IMPULSE_HOST_DEVICE index merge_on(context& /*unused*/, Rule /*unused*/, Left left, LeftValues left_values,
                                   index left_count, Right right, RightValues right_values, index right_count,
                                   Keys keys_output, Values values_output, Compare compare) {
  index kept = 0;
  while ((left_count > 0 && (right_count > 0 || Rule::keeps_lone_left)) ||
         (right_count > 0 && Rule::keeps_lone_right)) {
    bool left_first = right_count == 0;
    bool right_first = left_count == 0;
    if (!left_first && !right_first) {
      auto&& a = detail::element_seen(left);
      auto&& b = detail::element_seen(right);
      right_first = static_cast<bool>(compare(b, a));
      left_first = !right_first;
      if constexpr (Rule::pairs_off) left_first = left_first && static_cast<bool>(compare(a, b));
    }
    if (right_first) {
      if constexpr (Rule::keeps_lone_right) {
        seq::pass_on(right, keys_output);
        seq::pass_on(right_values, values_output);
        ++kept;
      }
    } else {
      if ((left_first && Rule::keeps_lone_left) || (!left_first && Rule::keeps_paired)) {
        seq::pass_on(left, keys_output);
        seq::pass_on(left_values, values_output);
        ++kept;
      }
      seq::next_row(left, left_values, left_count);
    }
    if (!left_first) seq::next_row(right, right_values, right_count);
  }
  return kept;
}

/// Merges two runs that lie side by side, through as many uninitialised `spare` keys. Keys are only moved, and none is
/// lost under any comparator.
template <class Keys, class Key, class Compare>
void merge_through(const team& threads, Keys first, Key* spare, index middle, index count, Compare compare) {
  const rows<Keys, none> data{{first}, {}};
  const rows<Key*, none> aside{{spare}, {}};
  if (middle == 0 || middle == count || !data.before(middle, middle - 1, compare)) return;
  const occupancy<Key> keys(aside.keys, count, data.keys);
  const index parts = threads.parts_for(count);
  const auto start = [&](index part) { return seq::part_start(count, parts, part); };
  threads.run(parts, [&](index part) {
    seq::move_rows(data + start(part), aside + start(part), start(part + 1) - start(part));
  });
  merge_front fronts[team::most_parts];
  seq::cut_into_fronts(aside, middle, 0, parts, start, fronts, compare);
  seq::finish_fronts(threads, aside, data, fronts, parts, compare);
}

template <class Keys, class Compare>
void merge_in_place_on(context& /*unused*/, Keys first, index left_count, [[maybe_unused]] Keys middle,
                       index right_count, const Compare& compare) {
  if constexpr (random_access<Keys>) {
    const auto spare = seq::allocate_column<iterator_value_t<Keys>>(left_count + right_count);
    seq::merge_through(team{}, first, spare.get(), left_count, left_count + right_count, compare);
  } else {
    std::inplace_merge(first, middle, std::next(middle, right_count), compare);
  }
}

/// Device code has no memory to spare, so it rotates, in O(n log n) steps.
IMPULSE_EITHER_SIDE
template <class Keys, class Compare>
IMPULSE_HOST_DEVICE void merge_in_place_on(kernel_context& /*unused*/, [[maybe_unused]] Keys first, index left_count,
                                           Keys /*unused*/, index right_count, [[maybe_unused]] Compare compare) {
  [[maybe_unused]] const index count = left_count + right_count;
  if constexpr (random_access<Keys>) {
    const rows<unwrapped_t<Keys>, none> data{{detail::unwrap(first)}, {}};
    index half = 1;
    while (2 * half < count) half *= 2;
    for (; half > 0; half /= 2) {
      for (index at = 0; at + half < count; at += 2 * half) {
        seq::halve_runs(data + at, half, lesser(2 * half, count - at), compare);
      }
    }
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
