#pragma once

#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/cpu/threads.h>
#include <impulse/backend/seq/host_sort.h>

#if defined(IMPULSE_USE_HIGHWAY)
#include <impulse/backend/cpu/vector_sort.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// Whether `vector_sort` takes such rows. Narrower keys need only one or two passes of the radix sort.
template <class Rows, class Compare>
inline constexpr bool sorts_by_vectors = false;

#if defined(IMPULSE_USE_HIGHWAY)
template <class Key, bool Descending>
inline constexpr bool sorts_by_vectors<seq::rows<Key*, none>, number_order<Key, Descending>> = sizeof(Key) >= 4;
#endif

template <class Order>
class vector_sort;

inline seq::team team_for(index rows) {
  return rows < 2 * seq::team::least_rows ? seq::team{} : seq::team{thread_count(), run_tiles};
}

/// The scratch of `seq::host_sort`.
template <class Rows>
struct sort_room {
  typename Rows::spare spare;
  index* table;
};

template <class Rows, class Compare>
sort_room<Rows> take_sort_room(context& call, index most) {
  // Sized for any number of threads, so that what a call needs does not depend on where it runs.
  const index parts = is_number_order<Compare> ? seq::team{.size = seq::team::most_parts}.parts_for(most) : 1;
  auto* const table = call.scratch<index>(parts > 1 ? parts * seq::split_buckets : 0);
  auto* const keys = call.scratch<typename Rows::key>(most);
  if constexpr (Rows::has_values) {
    return {{{keys}, {call.scratch<typename Rows::value>(most)}}, table};
  } else {
    return {{{keys}, {}}, table};
  }
}

template <class Keys, class Values, class Count, class Compare>
void sort_on(context& call, const Keys& keys, const Values& values, const Count& count, const Compare& compare) {
  using rows = seq::rows<resolved_t<Keys>, resolved_t<Values>>;
  if constexpr (sorts_by_vectors<rows, Compare> && std::integral<typename rows::key>) {
    const auto body = [](auto first, index live) { vector_sort<Compare>::sort(team_for(live), first, live); };
    cpu::submit(call, body, keys, count);
  } else {
    const auto room = cpu::take_sort_room<rows, Compare>(call, detail::bound(count));
    const auto body = [compare, room](auto first_key, auto first_value, index live) {
      if (live < 2) return;
      if constexpr (sorts_by_vectors<rows, Compare>) {
        if (vector_sort<Compare>::sort(team_for(live), first_key, live)) return;
      }
      seq::host_sort(team_for(live), room.table, rows{{first_key}, {first_value}}, room.spare, live, compare);
    };
    cpu::submit(call, body, keys, values, count);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
