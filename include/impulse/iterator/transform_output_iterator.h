/// @file
/// An output that passes each value through a function on its way in.
#pragma once

#include <impulse/detail/assign.h>
#include <impulse/detail/assignable.h>
#include <impulse/detail/write_only.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Function, class Iterator>
struct transforming_writer {
  mutable Function function;  // whose call operator need not be const
  mutable Iterator to;        // nor need the `*` of an inserter

  IMPULSE_EITHER_SIDE
  template <class T>
  IMPULSE_HOST_DEVICE const transforming_writer& operator=(const T& value) const {
    detail::assign(*to, function(value));
    return *this;
  }
};

}  // namespace detail

/// Writing `x` to it writes `function(x)` to its base. It cannot be read.
template <class Function, class Iterator>
class transform_output_iterator
    : public detail::iterator_facade<transform_output_iterator<Function, Iterator>, Iterator, detail::write_only,
                                     detail::transforming_writer<Function, Iterator>, detail::space_of<Iterator>,
                                     detail::category_t<Iterator>> {
 public:
  using reference = detail::transforming_writer<Function, Iterator>;

  transform_output_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE transform_output_iterator(const Iterator& base, Function function)
      : transform_output_iterator::iterator_facade(base), function_(function) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator*() const { return {function_.get(), base()}; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator[](detail::index n) const { return {function_.get(), base() + n}; }

  /// The iterator that it adapts.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Iterator& base() const { return this->position(); }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return transform_output_iterator<Function, detail::unwrapped_t<Iterator>>(detail::unwrap(base()), function_.get());
  }

 private:
  detail::assignable<Function> function_;
};

/// A `transform_output_iterator` that writes to `base` what `function` makes of each value.
IMPULSE_EITHER_SIDE
template <class Function, class Iterator>
IMPULSE_HOST_DEVICE transform_output_iterator<Function, Iterator> make_transform_output_iterator(Iterator base,
                                                                                                 Function function) {
  return {base, function};
}

}  // namespace impulse::inline IMPULSE_BUILD
