#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/host_sort.h>
#include <impulse/backend/seq/in_place_sort.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// A contiguous iterator as a pointer, which makes the data and the spare rows one type and halves the code.
template <class Iterator>
auto plainest(const Iterator& position) {
  if constexpr (std::contiguous_iterator<Iterator>) {
    return std::to_address(position);
  } else {
    return position;
  }
}

IMPULSE_EITHER_SIDE
template <class Keys, class Values, class Compare>
IMPULSE_HOST_DEVICE void sort_on(context& /*unused*/, Keys keys, Values values, index count, Compare compare) {
#if defined(IMPULSE_DEVICE_PASS)
  seq::in_place_sort(rows<Keys, Values>{{keys}, {values}}, count, compare);
#else
  if (count < 2) return;
  using plain_rows = rows<decltype(seq::plainest(keys)), decltype(seq::plainest(values))>;
  const plain_rows data{{seq::plainest(keys)}, {seq::plainest(values)}};
  if (count <= insertion_rows) return seq::insertion_sort(data, count, compare);
  seq::allocating_sort(data, count, compare);
#endif
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
