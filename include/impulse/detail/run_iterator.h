// A range whose elements know whether they end a run of equal keys.
#pragma once

#include <impulse/detail/assignable.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Yields `make(*values, ends)`, where `ends` says that the key is the last, or that the next one is not `equal` to it.
/// It has only the operations that a primitive uses on an input.
template <class Keys, class Values, class Equal, class Make>
struct run_iterator {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = typename Make::result;
  using difference_type = index;
  using pointer = void;
  using reference = value_type;

  static constexpr space memory_space = space_of<Keys, Values>;
  /// For a scan whose output may be the keys (backend/scan.h).
  static constexpr bool reads_next = true;

  Keys keys;
  Values values;
  index left;
  assignable<Equal> equal;
  Make make;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE value_type operator*() const {
    Keys next = keys;
    return make(*values, left == 1 || !equal.get()(*keys, *++next));
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE value_type operator[](index n) const {
    return make(values[n], n + 1 == left || !equal.get()(keys[n], keys[n + 1]));
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE run_iterator& operator++() {
    ++keys;
    ++values;
    --left;
    return *this;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE run_iterator operator+(index n) const { return {keys + n, values + n, left - n, equal, make}; }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE run_iterator<unwrapped_t<Keys>, unwrapped_t<Values>, Equal, Make> unwrapped()
      const {
    return {detail::unwrap(keys), detail::unwrap(values), left, equal, make};
  }
};

/// For `compose`. `Make` is built from the last argument.
template <class Make>
struct marking_runs {
  IMPULSE_EITHER_SIDE
  template <class Keys, class Values, class Equal, class Seed>
  IMPULSE_HOST_DEVICE run_iterator<Keys, Values, Equal, Make> operator()(const Keys& keys, const Values& values,
                                                                         index count, const Equal& equal,
                                                                         const Seed& seed) const {
    return {keys, values, count, assignable<Equal>(equal), Make(seed)};
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
