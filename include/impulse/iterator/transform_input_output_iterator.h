/// @file
/// A range seen through one function, and written through another.
#pragma once

#include <impulse/detail/result_of.h>
#include <impulse/iterator/transform_output_iterator.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// A proxy: assignment and `swap` act on the elements, even through a constant or a temporary.
template <class Read, class Write, class Iterator>
class transformed_element {
 public:
  using value_type = result_t<Read, iterator_value_t<Iterator>&>;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE transformed_element(const Read& read, const Write& write, const Iterator& at)
      : read_(read), writer_{write, at} {}

  transformed_element(const transformed_element&) = default;
  ~transformed_element() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE operator value_type() const {
    iterator_value_t<Iterator> stored = *writer_.to;
    return read_(stored);
  }

  template <class T>
  IMPULSE_HOST_DEVICE const transformed_element& operator=(const T& value) const {
    writer_ = value;
    return *this;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE const transformed_element& operator=(const transformed_element& other) const {
    const value_type value = other;
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  friend IMPULSE_HOST_DEVICE void swap(transformed_element a, transformed_element b) {
    const value_type value = a;
    a = b;
    b = value;
  }

 private:
  mutable Read read_;  // whose call operator need not be const
  transforming_writer<Write, Iterator> writer_;
};

}  // namespace detail

/// Reading it yields `read(*base)`, and writing `x` to it writes `write(x)` to its base. Under nvcc a `__device__`
/// lambda for `read` must declare its return type.
template <class Read, class Write, class Iterator>
class transform_input_output_iterator
    : public detail::iterator_facade<transform_input_output_iterator<Read, Write, Iterator>, Iterator,
                                     detail::result_t<Read, iterator_value_t<Iterator>&>,
                                     detail::transformed_element<Read, Write, Iterator>, detail::space_of<Iterator>,
                                     detail::category_t<Iterator>> {
 public:
  using reference = detail::transformed_element<Read, Write, Iterator>;

  transform_input_output_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE transform_input_output_iterator(const Iterator& base, Read read, Write write)
      : transform_input_output_iterator::iterator_facade(base), read_(read), write_(write) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator*() const { return {read_.get(), write_.get(), base()}; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator[](detail::index n) const { return {read_.get(), write_.get(), base() + n}; }

  /// The iterator that it adapts.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Iterator& base() const { return this->position(); }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return transform_input_output_iterator<Read, Write, detail::unwrapped_t<Iterator>>(detail::unwrap(base()),
                                                                                       read_.get(), write_.get());
  }

 private:
  detail::assignable<Read> read_;
  detail::assignable<Write> write_;
};

/// A `transform_input_output_iterator` that reads `base` through `read`, and writes it through `write`.
IMPULSE_EITHER_SIDE
template <class Read, class Write, class Iterator>
IMPULSE_HOST_DEVICE transform_input_output_iterator<Read, Write, Iterator> make_transform_input_output_iterator(
    Iterator base, Read read, Write write) {
  return {base, read, write};
}

}  // namespace impulse::inline IMPULSE_BUILD
