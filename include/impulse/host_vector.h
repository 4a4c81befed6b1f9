/// @file
/// A vector in ordinary host memory.
#pragma once

#include <impulse/detail/basic_vector.h>
#include <impulse/detail/expected_headers.h>

#include <vector>

namespace impulse::inline IMPULSE_BUILD {

/// A `std::vector` that also converts from Impulse's other vectors, and from those of other element types. It takes a
/// range of device memory in one copy, which comes after the work queued on the default stream and on every
/// `impulse::stream`.
template <class T, class Allocator = std::allocator<T>>
class host_vector : public std::vector<T> {
  using base = std::vector<T>;

 public:
  using typename base::const_iterator;
  using typename base::iterator;
  using typename base::size_type;

  host_vector() = default;
  host_vector(const Allocator& /*unused*/) {}
  explicit host_vector(size_type count, const Allocator& /*unused*/ = {}) : base(count) {}
  host_vector(size_type count, const T& value, const Allocator& /*unused*/ = {}) : base(count, value) {}
  host_vector(std::initializer_list<T> values, const Allocator& /*unused*/ = {}) : base(values) {}
  host_vector(base&& other, const Allocator& /*unused*/ = {}) noexcept : base(std::move(other)) {}
  host_vector(const base& other, const Allocator& /*unused*/) : base(other) {}

  /// For generic code. A `std::vector` initialises its elements all the same.
  template <detail::init_tag Tag>
  host_vector(size_type count, Tag /*unused*/, const Allocator& /*unused*/ = {}) : base(count) {}

  template <detail::iterator Iterator>
  host_vector(Iterator first, Iterator last, const Allocator& /*unused*/ = {}) {
    assign(first, last);
  }

  template <detail::any_vector Vector>
  host_vector(const Vector& other) : host_vector(other.begin(), other.end()) {}

  template <detail::any_vector Vector>
    requires(!std::derived_from<Vector, base>)
  host_vector& operator=(const Vector& other) {
    assign(other.begin(), other.end());
    return *this;
  }

  using base::operator=;
  using base::resize;

  void resize(size_type count, detail::init_tag auto /*unused*/) { resize(count); }

  // These are repeated because a using-declaration would bring the base's range forms too, and make ours ambiguous.
  void assign(size_type count, const T& value) { base::assign(count, value); }
  void assign(std::initializer_list<T> values) { base::assign(values); }
  iterator insert(const_iterator position, const T& value) { return base::insert(position, value); }
  iterator insert(const_iterator position, T&& value) { return base::insert(position, std::move(value)); }
  iterator insert(const_iterator position, size_type count, const T& value) {
    return base::insert(position, count, value);
  }
  iterator insert(const_iterator position, std::initializer_list<T> values) { return base::insert(position, values); }

  template <detail::iterator Iterator>
  void assign(Iterator first, Iterator last) {
    if constexpr (detail::random_access<Iterator>) detail::checked_length(name, first, last);
    if constexpr (detail::reaches_device<Iterator> && std::is_trivial_v<T>) {
      resize(static_cast<size_type>(last - first));
      Allocator allocator;
      detail::construct_n(name, allocator, this->data(), this->size(), first);
    } else if constexpr (detail::reaches_device<Iterator>) {
      const detail::basic_vector<iterator_value_t<Iterator>, std::allocator<iterator_value_t<Iterator>>> values(first,
                                                                                                                last);
      base::assign(values.begin(), values.end());
    } else {
      base::assign(first, last);
    }
  }

  template <detail::iterator Iterator>
  iterator insert(const_iterator position, Iterator first, Iterator last) {
    if constexpr (detail::reaches_device<Iterator>) {
      const host_vector values(first, last);
      return base::insert(position, values.begin(), values.end());
    } else {
      if constexpr (detail::random_access<Iterator>) detail::checked_length(name, first, last);
      return base::insert(position, first, last);
    }
  }

 private:
  static constexpr const char* name = "host_vector";
};

/// Where a `std::vector` will not do, it has the members of `device_vector`: for an allocator whose pointer may be any
/// of Impulse's, and for `bool`, whose packed bits have no `data()` and cannot be written apart by threads.
template <class T, class Allocator>
  requires(std::is_same_v<T, bool> || !std::is_same_v<Allocator, std::allocator<T>>)
class host_vector<T, Allocator> : public detail::basic_vector<T, Allocator> {
 public:
  using detail::basic_vector<T, Allocator>::basic_vector;
  using detail::basic_vector<T, Allocator>::operator=;
};

/// Exchanges the memory of two vectors.
template <class T, class Allocator>
void swap(host_vector<T, Allocator>& a, host_vector<T, Allocator>& b) noexcept {
  a.swap(b);
}

}  // namespace impulse::inline IMPULSE_BUILD
