/// @file
/// A position, as a base and an offset that are kept apart.
#pragma once

#include <impulse/iterator/iterator_adaptor.h>

namespace impulse::inline IMPULSE_BUILD {

/// Stands for `base + offset`. Moving it changes only the offset.
/// If `Offset` is an iterator, then the offset is read through it at each use, and moving changes the base: so
/// earlier work on the device can decide where a range starts.
template <class Iterator, class Offset = iterator_difference_t<Iterator>>
class offset_iterator : public iterator_adaptor<offset_iterator<Iterator, Offset>, Iterator> {
  static constexpr bool indirect = requires(const Offset& held) { *held; };

 public:
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE offset_iterator(Iterator start = {}, Offset steps = {})
      : offset_iterator::iterator_adaptor(start), offset_(steps) {}

  /// The offset, or the iterator to it.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Offset& offset() const { return offset_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Offset& offset() { return offset_; }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    if constexpr (indirect) {
      // The offset keeps its wrapper, through which the host too can read it.
      return offset_iterator<detail::unwrapped_t<Iterator>, Offset>(detail::unwrap(this->base()), offset_);
    } else {
      return detail::unwrap(this->base()) + steps();
    }
  }

 private:
  friend class iterator_core_access;

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE detail::index steps() const {
    if constexpr (indirect) {
      return static_cast<detail::index>(*offset_);
    } else {
      return static_cast<detail::index>(offset_);
    }
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE iterator_reference_t<Iterator> dereference() const {
    Iterator at = this->base();
    at += steps();
    return *at;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void advance(detail::index n) {
    if constexpr (indirect) {
      this->base_reference() += n;
    } else {
      offset_ = static_cast<Offset>(steps() + n);
    }
  }

  IMPULSE_HOST_DEVICE void increment() { advance(1); }
  IMPULSE_HOST_DEVICE void decrement() { advance(-1); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE detail::index distance_to(const offset_iterator& other) const {
    const detail::index apart = other.base() - this->base();
    if constexpr (std::equality_comparable<Offset>) {
      if (offset_ == other.offset_) return apart;  // so measuring a range does not wait for its offset
    }
    return apart + (other.steps() - steps());
  }

  IMPULSE_HOST_DEVICE bool equal(const offset_iterator& other) const { return distance_to(other) == 0; }

  Offset offset_;
};

}  // namespace impulse::inline IMPULSE_BUILD
