/// @file
/// An output that hands each value to a function, along with its place.
#pragma once

#include <impulse/detail/assignable.h>
#include <impulse/detail/write_only.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Function, class Index>
struct tabulating_writer {
  mutable Function function;  // whose call operator need not be const
  Index place;

// The function may well take its index as an `int`.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
  IMPULSE_EITHER_SIDE
  template <class T>
  IMPULSE_HOST_DEVICE const tabulating_writer& operator=(const T& value) const {
    function(place, value);
    return *this;
  }
#pragma GCC diagnostic pop
};

}  // namespace detail

/// Writing `x` at the position `i` calls `function(i, x)`, with `i` as an `Index`. It stores nothing and cannot be
/// read. `System` picks the policy of a call that names none.
template <class Function, class System = use_default, class Index = std::ptrdiff_t>
class tabulate_output_iterator
    : public detail::iterator_facade<tabulate_output_iterator<Function, System, Index>, detail::index,
                                     detail::write_only, detail::tabulating_writer<Function, Index>,
                                     detail::system_space<System>> {
 public:
  tabulate_output_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE tabulate_output_iterator(Function function) : function_(function) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE detail::tabulating_writer<Function, Index> operator[](detail::index n) const {
    return {function_.get(), static_cast<Index>(this->position() + n)};
  }

 private:
  detail::assignable<Function> function_;
};

/// A `tabulate_output_iterator` at the position zero.
IMPULSE_EITHER_SIDE
template <class Function>
IMPULSE_HOST_DEVICE tabulate_output_iterator<Function> make_tabulate_output_iterator(Function function) {
  return tabulate_output_iterator<Function>(function);
}

}  // namespace impulse::inline IMPULSE_BUILD
