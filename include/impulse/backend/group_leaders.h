#pragma once

#include <impulse/backend/cpu/group_leaders.h>
#include <impulse/backend/seq/group_leaders.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/group_leaders.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// The keys are `groups` groups of `group_size`, which is a power of two from four up. Writes for each group one of the
/// keys that no other in it comes before, and the number of the group.
template <class Context, class Keys, class Count, class Size, class Key, class Compare>
void group_leaders(Context& context, const Keys& keys, const Count& groups, const Size& group_size, Key* leaders,
                   index* numbers, const Compare& compare) {
  group_leaders_on(context, keys, groups, group_size, leaders, numbers, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
