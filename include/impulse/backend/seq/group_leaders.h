#pragma once

#include <impulse/backend/seq/context.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Keys, class Key, class Compare>
IMPULSE_HOST_DEVICE void lead_groups(Keys keys, index first_group, index last_group, index group_size, Key* leaders,
                                     index* numbers, Compare compare) {
  for (index group = first_group; group < last_group; ++group) {
    const Keys own = keys + group * group_size;
    Key leader = *own;
    for (index i = 1; i < group_size; ++i) {
      Key key = own[i];
      leader = compare(key, leader) ? key : leader;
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
