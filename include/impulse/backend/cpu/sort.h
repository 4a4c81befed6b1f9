#pragma once

#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/cpu/threads.h>
#include <impulse/backend/cpu/vector_finish.h>
#include <impulse/backend/seq/host_sort.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class Keys, class Values, class Count, class Compare>
void sort_on(context& call, const Keys& keys, const Values& values, const Count& count, const Compare& compare) {
  using rows = seq::rows<resolved_t<Keys>, resolved_t<Values>>;
  const index most = detail::bound(count);
  typename rows::spare spare{{call.scratch<typename rows::key>(most)}, {}};
  if constexpr (rows::has_values) spare.values.first = call.scratch<typename rows::value>(most);
  // Sized for any number of threads, so that what a call needs does not depend on where it runs.
  const index most_parts = seq::team{.size = seq::team::most_parts}.parts_for(most);
  auto* const table =
      call.scratch<index>(is_number_order<Compare> && most_parts > 1 ? most_parts * seq::split_buckets : 0);

  const auto body = [compare, spare, table](auto first_key, auto first_value, index live) {
    if (live < 2) return;
    const seq::team threads = live < 2 * seq::team::least_rows ? seq::team{} : seq::team{thread_count(), run_tiles};
    seq::host_sort<vector_finish>(threads, table, rows{{first_key}, {first_value}}, spare, live, compare);
  };
  cpu::submit(call, body, keys, values, count);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
