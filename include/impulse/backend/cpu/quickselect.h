#pragma once

#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/seq/quickselect.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class Keys, class Count, class Nth, class Compare>
void quickselect_on(context& call, const Keys& keys, const Count& count, const Nth& nth, const Compare& compare) {
  cpu::submit(call, [compare](const auto&... resolved) { seq::quickselect(resolved..., compare); }, keys, count, nth);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
