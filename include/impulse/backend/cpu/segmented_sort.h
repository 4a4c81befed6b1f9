#pragma once

#include <impulse/backend/cpu/sort.h>
#include <impulse/backend/segments.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// The rows are cut into equal parts, and one thread sorts the segments that end in each. A segment that is longer than
/// a part is left out, and then sorted by all the threads.
template <class Rows, class Compare>
void sort_segments(Rows data, const sort_room<Rows>& room, const segments& all, const Compare& compare) {
  const auto sort_one = [&](const seq::team& threads, index begin, index size, Compare& own) {
    if (size <= seq::insertion_rows) return seq::insertion_sort(data + begin, size, own);
    if constexpr (sorts_by_vectors<Rows, Compare>) {
      if (vector_sort<Compare>::sort(threads, data.keys.first + begin, size)) return;
    }
    seq::host_sort(threads, room.table, data + begin, room.spare + begin, size, own);
  };

  const index count = all.last_element() - all.first_element();
  if (count < 2) return;
  const seq::team threads = team_for(count);
  const index parts = threads.parts_for(count);
  const auto first_segment = [&](index part) {
    return all.holding(all.first_element() + seq::part_start(count, parts, part));
  };
  const auto size_of = [&](index segment) { return all.start(segment + 1) - all.start(segment); };
  const index longest_alone = divide_up(count, parts);

  threads.run(parts, [&](index part) {
    Compare own = compare;
    for (index segment = first_segment(part), last = first_segment(part + 1); segment < last; ++segment) {
      if (size_of(segment) <= longest_alone) sort_one({}, all.start(segment), size_of(segment), own);
    }
  });
  // Each of the others holds the start of some part.
  Compare own = compare;
  for (index part = 0, previous = -1; part < parts; ++part) {
    const index segment = first_segment(part);
    if (segment != std::exchange(previous, segment) && size_of(segment) > longest_alone) {
      sort_one(team_for(size_of(segment)), all.start(segment), size_of(segment), own);
    }
  }
}

template <class Keys, class Values, class Count, class Segments, class Compare>
void segmented_sort_on(context& call, const Keys& keys, const Values& values, const Count& count, const Segments& all,
                       const Compare& compare) {
  using rows = seq::rows<resolved_t<Keys>, resolved_t<Values>>;
  const auto room = cpu::take_sort_room<rows, Compare>(call, detail::bound(count));
  const auto body = [compare, room](auto first_key, auto first_value, const segments& live) {
    cpu::sort_segments(rows{{first_key}, {first_value}}, room, live, compare);
  };
  cpu::submit(call, body, keys, values, all);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
