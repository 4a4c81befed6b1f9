#pragma once

#include <impulse/backend/cpu/transform.h>
#include <impulse/backend/seq/group_leaders.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class Keys, class Count, class Size, class Key, class Compare>
void group_leaders_on(context& call, const Keys& keys, const Count& groups, const Size& group_size, Key* leaders,
                      index* numbers, const Compare& compare) {
  const auto body = [leaders, numbers, compare](auto first_key, index live, index size) {
    cpu::for_each_piece(live, [&](index first, index last) {
      seq::lead_groups(first_key, first, last, size, leaders, numbers, compare);
    });
  };
  cpu::submit(call, body, keys, groups, group_size);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
