#pragma once

#include <impulse/backend/seq/context.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Key, class Compare>
IMPULSE_HOST_DEVICE Key earlier_key(Key a, Key b, Compare& compare) {
  return compare(b, a) ? b : a;
}

IMPULSE_EITHER_SIDE
template <class Keys, class Key, class Compare>
IMPULSE_HOST_DEVICE void lead_groups(Keys keys, index first_group, index last_group, index group_size, Key* leaders,
                                     index* numbers, Compare compare) {
  for (index group = first_group; group < last_group; ++group) {
    const Keys own = keys + group * group_size;
    Key leader = *own;
    for (index i = 0; i < group_size; i += 4) {
      if constexpr (std::is_integral_v<Key>) {
        // These compile without branches, and only one in four has to wait for the one before.
        const Key front = seq::earlier_key<Key>(own[i], own[i + 1], compare);
        const Key back = seq::earlier_key<Key>(own[i + 2], own[i + 3], compare);
        leader = seq::earlier_key(leader, seq::earlier_key(front, back, compare), compare);
      } else {
        // The leader seldom changes, so these branches are predicted.
        for (index j = i; j < i + 4; ++j) leader = seq::earlier_key<Key>(leader, own[j], compare);
      }
    }
    leaders[group] = leader;
    numbers[group] = group;
  }
}

template <class Keys, class Key, class Compare>
void group_leaders_on(context& /*unused*/, const Keys& keys, index groups, index group_size, Key* leaders,
                      index* numbers, const Compare& compare) {
  seq::lead_groups(keys, 0, groups, group_size, leaders, numbers, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
