// A sort under `by`: the projections go into scratch, and are sorted as numbers with the records as their values.
#pragma once

#include <impulse/backend/sort.h>
#include <impulse/by.h>
#include <impulse/detail/staging.h>
#include <impulse/detail/zipping.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Order, class Record>
using projected_t = std::decay_t<decltype(std::declval<const Order&>().project(std::declval<const Record&>()))>;

template <class Key, class Compare>
concept ranked = packable<Key, Compare> || (number<Key> && (ascending<Compare, Key> || descending<Compare, Key>));

template <class Order, class Record>
inline constexpr bool projects_to_numbers = false;

template <class Projection, class Compare, class Record>
inline constexpr bool projects_to_numbers<projected_order<Projection, Compare>, Record> =
    ranked<projected_t<projected_order<Projection, Compare>, Record>, Compare>;

/// Records with values move as a zip, which can only copy them.
template <class Records, class Values>
concept movable_as_values = std::same_as<Values, none> || (std::is_copy_constructible_v<element_t<Records>> &&
                                                           std::is_copy_constructible_v<element_t<Values>>);

/// The number that one pass sorts a record by. A lone number keeps its type, of which the sort can make more than of
/// its rank.
template <class Order, class Record, int Word>
struct sort_word {
  using key = projected_t<Order, Record>;
  static constexpr bool descends = descending<decltype(Order::compare), key>;

  Order order;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE auto operator()(const Record& record) const {
    if constexpr (number<key>) {
      return order.project(record);
    } else {
      return packed_ranks<key, descends>::template word<Word>(order.project(record));
    }
  }
};

/// Sorts by each word from `Word` up. The passes are stable, so the last one has the last say.
template <int Word, class Context, class Records, class Rows, class Count, class Order>
void sort_by_words(Context& context, void* room, const Records& records, const Rows& rows, const Count& count,
                   const Order& order) {
  using word_of = sort_word<Order, element_t<Records>, Word>;
  using key = typename word_of::key;
  using word = result_t<word_of, const element_t<Records>&>;
  // No later word is wider than the first.
  word* const words = Word == 0 ? context.template scratch<word>(bound(count)) : static_cast<word*>(room);
  primitive::transform<0>(context, count, word_of{order}, words, records);
  primitive::sort(context, words, rows, count, number_order<word, (number<key> && word_of::descends)>{});
  if constexpr (!number<key>) {
    if constexpr (Word + 1 < packed_ranks<key, false>::words) {
      detail::sort_by_words<Word + 1>(context, words, records, rows, count, order);
    }
  }
}

template <class Context, class Records, class Values, class Count, class Order>
void projected_sort(Context& context, const Records& records, [[maybe_unused]] const Values& values, const Count& count,
                    const Order& order) {
  if (bound(count) < 2) return;
  auto&& staged = detail::with_scratch(context);
  if constexpr (std::same_as<Values, none>) {
    detail::sort_by_words<0>(staged, nullptr, records, records, count, order);
  } else {
    detail::sort_by_words<0>(staged, nullptr, records, detail::compose<zipping>(records, values), count, order);
  }
}

/// `primitive::sort`, on the number path for a comparator from `by` that allows it.
IMPULSE_EITHER_SIDE
template <class Context, class Keys, class Values, class Count, class Compare>
IMPULSE_HOST_DEVICE void sort_rows(Context& context, const Keys& keys, const Values& values, const Count& count,
                                   const Compare& compare) {
  if constexpr (has_scratch<Context> && projects_to_numbers<Compare, element_t<Keys>> &&
                movable_as_values<Keys, Values>) {
    detail::projected_sort(context, keys, values, count, compare);
  } else {
    primitive::sort(context, keys, values, count, compare);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
