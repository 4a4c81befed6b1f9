/// @file
/// The first few elements of a sort, without the sort.
#pragma once

#include <impulse/backend/seq/in_place_top_k.h>
#include <impulse/detail/tournament.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// Returns how many it wrote.
template <class Context, class Keys, class Values, class Count, class K, class KeysOutput, class ValuesOutput,
          class Compare>
auto write_winners(Context& context, const Keys& keys, [[maybe_unused]] const Values& values, const Count& count,
                   const K& k, const KeysOutput& keys_output, [[maybe_unused]] const ValuesOutput& values_output,
                   const Compare& compare) {
  auto&& staged = detail::with_scratch(context);
  const auto best = detail::find_winners(staged, keys, count, k, compare);
  if constexpr (competes_itself<element_t<Keys>>) {
    primitive::transform<0>(staged, best.count, identity<>{}, keys_output, best.keys);
  } else {
    primitive::transform<0>(staged, best.count, identity<>{}, keys_output,
                            detail::compose<gathering>(keys, best.positions));
  }
  if constexpr (!std::same_as<Values, none>) {
    primitive::transform<0>(staged, best.count, identity<>{}, values_output,
                            detail::compose<gathering>(values, best.positions));
  }
  return best.count;
}

IMPULSE_EITHER_SIDE
template <class Context, class... Arguments>
IMPULSE_HOST_DEVICE auto write_top([[maybe_unused]] Context& context, const Arguments&... arguments) {
  if constexpr (has_scratch<Context>) {
    return detail::write_winners(context, arguments...);
  } else {
    return seq::in_place_top_k(detail::unwrap(arguments)...);
  }
}

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Values, class K, class KeysOutput, class ValuesOutput,
          class Compare>
IMPULSE_HOST_DEVICE auto top_of_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                      const Values& values, const K& k, const KeysOutput& keys_output,
                                      const ValuesOutput& values_output, const Compare& compare) {
  constexpr bool comparable = orders<Compare, value_at<First>>;
  static_assert(comparable,
                "impulse::top_k: the keys cannot be compared; give their type an operator>, or pass a comparator that "
                "takes two of them");
  if constexpr (comparable) {
    const auto body = [](auto& context, const auto& keys, const auto& carried, const auto& keys_to,
                         const auto& values_to, const auto& order) {
      const auto written =
          detail::write_top(context, keys.first, carried, keys.count, keys_to.count, keys_to.first, values_to, order);
      if constexpr (std::same_as<Values, none>) {
        return advanced{keys_to.first, written};
      } else {
        return both{advanced{keys_to.first, written}, advanced{values_to, written}};
      }
    };
    return detail::call(name, policy, body, range{first, last}, values, range{keys_output, k}, values_output,
                        detail::ordering<value_at<First>>(compare));
  }
}

}  // namespace detail

/// Writes the first `k` elements that a stable sort by `compare` would give, in that order, or all if there are fewer.
/// By default those are the greatest, NaNs first. The input is only read, and the output may not overlap it. `k` may be
/// deferred, and a negative one counts as zero. Returns the end of the output.
///
/// On any input it costs one read of the n elements and two sorts of about √(nk), and takes scratch for those sorts.
/// Inside a kernel it works in the output, and needs `k` passes if that cannot be read back.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::amount Count,
          detail::position Output, class Compare = greater<>>
IMPULSE_HOST_DEVICE auto top_k(Policy policy, First first, Last last, Count k, Output output,
                               Compare compare = Compare()) {
  return detail::top_of_range("top_k", policy, first, last, detail::none{}, k, output, detail::none{}, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto top_k(First first, Rest... rest) {
  return impulse::top_k(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the keys that `top_k` does, and the value of each. No other value is read. Returns the ends of both outputs.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::amount Count, detail::position KeysOutput, detail::position ValuesOutput, class Compare = greater<>>
IMPULSE_HOST_DEVICE auto top_k_by_key(Policy policy, First first, Last last, Values values, Count k,
                                      KeysOutput keys_output, ValuesOutput values_output, Compare compare = Compare()) {
  return detail::top_of_range("top_k_by_key", policy, first, last, values, k, keys_output, values_output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto top_k_by_key(First first, Rest... rest) {
  return impulse::top_k_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
