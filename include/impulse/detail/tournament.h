// The first k keys of a stable sort, for the price of one read of them all and two sorts of about √(nk).
//
// The keys are cut into equal groups, and the leaders of the groups are sorted, stably. Only the first k groups in that
// order can hold any of the first k keys: a key in another has k leaders before it. So those groups, and the keys left
// over after the last whole group, are the candidates. No step depends on what the keys are, ties included.
#pragma once

#include <impulse/backend/group_leaders.h>
#include <impulse/backend/select.h>
#include <impulse/detail/count_from.h>
#include <impulse/detail/indirect.h>
#include <impulse/detail/projected_sort.h>

#include <cmath>

namespace impulse::inline IMPULSE_BUILD::detail {

/// How the keys are divided, which follows from their live count and k.
struct bracket {
  /// Fewer keys are sorted outright in less time than the further steps take to launch.
  static constexpr index least_keys = 4096;
  /// Smaller groups spare less than they cost, and larger ones are too few to fill a device evenly.
  static constexpr int least_bits = 2;
  static constexpr int most_bits = 11;

  index count;
  index wanted;
  int bits = 0;      ///< of a group's size, which is the least that is √(count / wanted) or more
  index groups = 0;  ///< none, if all the keys are candidates

  IMPULSE_HOST_DEVICE bracket(index keys, index k) : count(k > 0 ? keys : 0), wanted(lesser(k, keys)) {
    while (bits < most_bits && count >> 2 * bits > wanted) ++bits;
    if (count >= least_keys && bits >= least_bits && count >> bits > 2 * wanted) groups = count >> bits;
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE index finalists() const { return groups > 0 ? wanted : 0; }
  [[nodiscard]] IMPULSE_HOST_DEVICE index candidates() const { return count - ((groups - finalists()) << bits); }

  /// At least as many as the groups or the candidates of any bracket up to this one. Groups of twice the ideal size
  /// make 2√(nk) candidates and a remainder, and no groups are formed where n is under 16k.
  [[nodiscard]] index most_items() const {
    const auto root = static_cast<index>(std::sqrt(static_cast<double>(count) * static_cast<double>(wanted))) + 1;
    return lesser(count, 4 * root + larger(least_keys, count >> most_bits));
  }
};

/// One figure of a bracket.
struct figure {
  enum kind { wanted, group_size, groups, candidates } which;

  IMPULSE_HOST_DEVICE index operator()(index count, index k) const {
    const bracket sizes(count, k);
    if (which == wanted) return sizes.wanted;
    if (which == group_size) return index{1} << sizes.bits;
    return which == groups ? sizes.groups : sizes.candidates();
  }

  /// As a count that is late if either argument is.
  template <class Context, class Count, class K>
  auto of(Context& context, const Count& count, const K& k) const {
    const bracket largest(bound(count), bound(k));
    if constexpr (late<Count> || late<K>) {
      if (which == groups && largest.count < bracket::least_keys) return as_late(0);
    }
    return detail::count_from(context, which == wanted ? largest.wanted : largest.most_items(), *this, count, k);
  }
};

struct sizing_groups {
  IMPULSE_HOST_DEVICE index operator()(index count, index k) const { return figure{figure::group_size}(count, k); }
};

struct bracketing {
  IMPULSE_HOST_DEVICE bracket operator()(index count, index k) const { return {count, k}; }
};

struct mark_finalist {
  IMPULSE_HOST_DEVICE void operator()(index place, const bracket& sizes, const index* groups, bool* marks) const {
    marks[groups[place]] = place < sizes.wanted;
  }
};

/// The candidates keep the order that they have in the input.
struct fetch_candidate {
  IMPULSE_EITHER_SIDE
  template <class Keys, class Key>
  IMPULSE_HOST_DEVICE void operator()(index i, const bracket& sizes, const index* finalists, const Keys& keys,
                                      Key* candidates, index* positions) const {
    const index slot = i >> sizes.bits;
    const index skipped = slot < sizes.finalists() ? finalists[slot] - slot : sizes.groups - sizes.finalists();
    const index position = i + (skipped << sizes.bits);
    const Key key = keys[position];
    new (candidates + i) Key(key);
    positions[i] = position;
  }
};

template <class Key, class Count>
struct winners {
  Key* keys;
  index* positions;  ///< in the input
  Count count;
};

/// `keys` may be late, and its elements can live in uninitialised memory.
template <class Context, class Keys, class Count, class K, class Compare>
auto hold_tournament(Context& context, const Keys& keys, const Count& count, const K& k, const Compare& compare) {
  using key = element_t<Keys>;
  const auto sizes = detail::compose<bracketing>(count, k);
  const auto groups = figure{figure::groups}.of(context, count, k);
  const auto candidates = figure{figure::candidates}.of(context, count, k);

  // Both rounds sort in the same two arrays.
  const index room = larger(bound(groups), bound(candidates));
  key* const held = context.template scratch<key>(room);
  auto* const numbers = context.template scratch<index>(room);
  auto* const marks = context.template scratch<bool>(bound(groups));
  auto* const finalists = context.template scratch<index>(lesser(bound(groups), bound(k)));

  if (bound(groups) > 0) {
    primitive::group_leaders(context, keys, groups, detail::compose<sizing_groups>(count, k), held, numbers, compare);
    detail::sort_rows(context, held, numbers, groups, compare);
    detail::for_each_index(context, groups, mark_finalist{}, sizes, numbers, marks);
    static_cast<void>(primitive::select(context, counting_iterator<index>(0), marks, groups, finalists, identity<>{}));
  }
  detail::for_each_index(context, candidates, fetch_candidate{}, sizes, finalists, keys, held, numbers);
  detail::sort_rows(context, held, numbers, candidates, compare);
  const auto wanted = figure{figure::wanted}.of(context, count, k);
  return winners<key, std::decay_t<decltype(wanted)>>{held, numbers, wanted};
}

/// The same for keys of any type. The winners' `keys` are iterators unless the type `competes_itself`.
template <class Context, class Keys, class Count, class K, class Compare>
auto find_winners(Context& context, const Keys& keys, const Count& count, const K& k, const Compare& compare) {
  if constexpr (competes_itself<element_t<Keys>>) {
    return detail::hold_tournament(context, keys, count, k, compare);
  } else {
    return detail::hold_tournament(context, detail::compose<addressing>(detail::resolve_early(keys)), count, k,
                                   indirect_order<element_t<Keys>, Compare>{compare});
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
