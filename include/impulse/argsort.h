/// @file
/// The order that a sort would give, without the sort.
#pragma once

#include <impulse/backend/seq/in_place_top_k.h>
#include <impulse/detail/indirect.h>
#include <impulse/detail/nearest_index.h>
#include <impulse/detail/projected_sort.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/runtime/call.h>

#include <limits>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// Fills an array of integers with the positions of the keys, in the order of those.
template <class Context, class Keys, class Count, class Positions, class Compare>
void sort_positions(Context& context, const Keys& keys, const Count& count, const Positions& positions,
                    const Compare& compare) {
  using key = element_t<Keys>;
  constexpr std::size_t largest_copied = 32;  // a larger key costs more to move than to fetch for each comparison
  const auto sort_copies = [&](const auto& originals, const auto& order) {
    auto* const copies = context.template scratch<element_t<std::decay_t<decltype(originals)>>>(bound(count));
    primitive::transform<0>(context, count, identity<>{}, copies, originals);
    primitive::sort(context, copies, positions, count, order);
  };
  primitive::transform<0>(context, count, identity<>{}, positions, counting_iterator<index>(0));
  if constexpr (projects_to_numbers<Compare, key>) {
    detail::sort_by_words<0>(context, nullptr, detail::compose<gathering>(keys, positions), positions, count, compare);
  } else if constexpr (competes_itself<key> && sizeof(key) <= largest_copied) {
    sort_copies(keys, compare);
  } else {
    sort_copies(detail::compose<addressing>(detail::resolve_early(keys)), indirect_order<key, Compare>{compare});
  }
}

template <class Context, class Keys, class Count, class Output, class Compare>
void argsort_in_scratch(Context& context, const Keys& keys, const Count& count, const Output& output,
                        const Compare& compare) {
  using written = element_t<Output>;
  if constexpr (std::integral<written>) {
    if (bound(count) - 1 > nearest_index<written>{}(std::numeric_limits<written>::max())) {
      throw std::invalid_argument("impulse::argsort: the range has more positions than the output's type can hold");
    }
  }
  auto&& staged = detail::with_scratch(context);
  const auto sort_as = [&](auto position) {
    auto* const positions = staged.template scratch<decltype(position)>(bound(count));
    detail::sort_positions(staged, keys, count, positions, compare);
    primitive::transform<0>(staged, count, identity<>{}, output, positions);
  };
  if constexpr (narrow_integer<written> && std::is_pointer_v<resolved_t<Output>>) {
    detail::sort_positions(staged, keys, count, output, compare);
  } else {
    if constexpr (!narrow_integer<written>) {
      if (bound(count) > index{1} << 32) return sort_as(index{});
    }
    sort_as(std::uint32_t{});
  }
}

template <class Keys, class Compare>
struct order_of_positions {
  seq::column<Keys> keys;
  Compare& compare;

  IMPULSE_EITHER_SIDE
  template <class Position>
  IMPULSE_HOST_DEVICE bool operator()(Position a, Position b) const {
    return static_cast<bool>(compare(keys.look(static_cast<index>(a)), keys.look(static_cast<index>(b))));
  }
};

/// Device code has no memory but the output, and none at all if that cannot be read back.
IMPULSE_EITHER_SIDE
template <class Keys, class Output, class Compare>
IMPULSE_HOST_DEVICE void argsort_in_place(const Keys& keys, index count, const Output& output, Compare compare) {
  if constexpr (std::integral<iterator_value_t<Output>> && seq::keeps<Output, Output>) {
    for (index i = 0; i < count; ++i) seq::write(output + i, i);
    order_of_positions<Keys, Compare> order{{keys}, compare};
    seq::in_place_sort(seq::rows<Output, none>{{output}, {}}, count, order);
  } else {
    seq::top_k_by_passes(seq::rows<Keys, counting_iterator<index>>{{keys}, {counting_iterator<index>(0)}}, count, count,
                         impulse::make_discard_iterator(), output, compare);
  }
}

IMPULSE_EITHER_SIDE
template <class Context, class... Arguments>
IMPULSE_HOST_DEVICE void write_order([[maybe_unused]] Context& context, const Arguments&... arguments) {
  if constexpr (has_scratch<Context>) {
    detail::argsort_in_scratch(context, arguments...);
  } else {
    detail::argsort_in_place(detail::unwrap(arguments)...);
  }
}

}  // namespace detail

/// Writes the offsets from `first` of the elements, in the order that `sort` would give them, so that those of
/// equivalent elements ascend. The input is only read, and the output may not overlap it. `compare` is any that `sort`
/// takes, and `by` is as fast here. Throws `std::invalid_argument` if the range, or its bound, has an offset that the
/// output's integers cannot hold. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Compare = less<>>
IMPULSE_HOST_DEVICE auto argsort(Policy policy, First first, Last last, Output output, Compare compare = Compare()) {
  constexpr bool comparable = detail::orders<Compare, detail::value_at<First>>;
  static_assert(comparable,
                "impulse::argsort: the keys cannot be compared; give their type an operator<, or pass a comparator "
                "that takes two of them");
  if constexpr (comparable) {
    const auto body = [](auto& context, const auto& keys, const auto& to, const auto& order) {
      detail::write_order(context, keys.first, keys.count, to, order);
      return detail::advanced{to, keys.count};
    };
    return detail::call("argsort", policy, body, detail::range{first, last}, output,
                        detail::ordering<detail::value_at<First>>(compare));
  }
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto argsort(First first, Rest... rest) {
  return impulse::argsort(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
