// The one vector behind device_vector and pinned_vector. Its members mean what those of std::vector do.
#pragma once

#include <impulse/detail/vector_source.h>
#include <impulse/detail/vector_storage.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/reverse_iterator.h>

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <utility>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class T, class Memory>
class basic_vector {
  static_assert(std::is_trivially_destructible_v<T> && !std::is_polymorphic_v<T>,
                "The elements of a device_vector or a pinned_vector are moved as bytes and never destroyed, so their "
                "type can have no destructor and no virtual function. A host_vector holds any type");

  using storage = vector_storage<T, Memory>;

 public:
  using memory = Memory;
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = index;
  using pointer = typename Memory::template pointer<T>;
  using const_pointer = typename Memory::template pointer<const T>;
  using iterator = pointer;
  using const_iterator = const_pointer;
  using reference = iterator_reference_t<iterator>;
  using const_reference = iterator_reference_t<const_iterator>;
  using reverse_iterator = impulse::reverse_iterator<iterator>;
  using const_reverse_iterator = impulse::reverse_iterator<const_iterator>;

  basic_vector() = default;
  explicit basic_vector(size_type count) { resize(count); }
  basic_vector(size_type count, const T& value) { resize(count, value); }
  basic_vector(size_type count, no_init_t /*unused*/) { resize(count, no_init); }
  basic_vector(std::initializer_list<T> values) { assign(values); }

  template <detail::iterator Iterator>
  basic_vector(Iterator first, Iterator last) {
    assign(first, last);
  }

  template <any_vector Vector>
  basic_vector(const Vector& other) : basic_vector(other.begin(), other.end()) {}

  basic_vector(const basic_vector& other) : basic_vector(other.begin(), other.end()) {}
  basic_vector(basic_vector&& other) noexcept { swap(other); }
  ~basic_vector() = default;

  basic_vector& operator=(const basic_vector& other) { return operator= <basic_vector>(other); }

  basic_vector& operator=(basic_vector&& other) noexcept {
    basic_vector(std::move(other)).swap(*this);
    return *this;
  }

  template <any_vector Vector>
  basic_vector& operator=(const Vector& other) {
    if (static_cast<const void*>(this) != &other) assign(other.begin(), other.end());
    return *this;
  }

  basic_vector& operator=(std::initializer_list<T> values) {
    assign(values);
    return *this;
  }

  void assign(size_type count, const T& value) { replace(0, size_, count, constant_iterator<T>(value)); }
  void assign(std::initializer_list<T> values) { assign(values.begin(), values.end()); }

  template <detail::iterator Iterator>
  void assign(Iterator first, Iterator last) {
    replace_by_range(0, size_, first, last);
  }

  [[nodiscard]] pointer data() noexcept { return pointer(storage_.data()); }
  [[nodiscard]] const_pointer data() const noexcept { return const_pointer(storage_.data()); }
  [[nodiscard]] iterator begin() noexcept { return data(); }
  [[nodiscard]] iterator end() noexcept { return pointer(storage_.data() + size_); }
  [[nodiscard]] const_iterator begin() const noexcept { return data(); }
  [[nodiscard]] const_iterator end() const noexcept { return const_pointer(storage_.data() + size_); }
  [[nodiscard]] const_iterator cbegin() const noexcept { return begin(); }
  [[nodiscard]] const_iterator cend() const noexcept { return end(); }
  [[nodiscard]] reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  [[nodiscard]] reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  [[nodiscard]] const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  [[nodiscard]] const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  [[nodiscard]] const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  [[nodiscard]] const_reverse_iterator crend() const noexcept { return rend(); }

  reference operator[](size_type i) { return begin()[static_cast<index>(i)]; }
  const_reference operator[](size_type i) const { return begin()[static_cast<index>(i)]; }
  [[nodiscard]] reference front() { return *begin(); }
  [[nodiscard]] reference back() { return end()[-1]; }
  [[nodiscard]] const_reference front() const { return *begin(); }
  [[nodiscard]] const_reference back() const { return end()[-1]; }

  [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] size_type size() const noexcept { return size_; }
  [[nodiscard]] size_type capacity() const noexcept { return storage_.capacity(); }
  [[nodiscard]] static constexpr size_type max_size() noexcept { return std::numeric_limits<index>::max() / sizeof(T); }

  void reserve(size_type count) {
    if (count > capacity()) reallocate(checked_size(0, count));
  }

  void shrink_to_fit() {
    if (size_ < capacity()) reallocate(size_);
  }

  void resize(size_type count) { resize(count, T()); }
  void resize(size_type count, const T& value) { resize_from(count, constant_iterator<T>(value)); }
  void resize(size_type count, no_init_t /*unused*/) { resize_from(count, no_init); }
  void clear() noexcept { size_ = 0; }

  void push_back(const T& value) { insert(end(), value); }
  void pop_back() { erase(empty() ? end() : end() - 1); }

  iterator insert(iterator position, const T& value) { return insert(position, {value}); }
  iterator insert(iterator position, std::initializer_list<T> values) {
    return insert(position, values.begin(), values.end());
  }

  iterator insert(iterator position, size_type count, const T& value) {
    return replace(offset_of(position, 0), 0, count, constant_iterator<T>(value));
  }

  template <detail::iterator Iterator>
  iterator insert(iterator position, Iterator first, Iterator last) {
    return replace_by_range(offset_of(position, 0), 0, first, last);
  }

  iterator erase(iterator position) { return replace(offset_of(position, 1), 1, 0, no_init); }

  iterator erase(iterator first, iterator last) {
    const size_type count = detail::checked_length(Memory::name, first, last);
    return replace(offset_of(first, count), count, 0, no_init);
  }

  void swap(basic_vector& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(size_, other.size_);
  }

  friend void swap(basic_vector& a, basic_vector& b) noexcept { a.swap(b); }

 private:
  static size_type checked_size(size_type kept, size_type added) {
    if (added > max_size() - kept) {
      throw std::length_error(std::string("impulse::") + Memory::name + " cannot hold " + std::to_string(added) +
                              " elements" + (kept != 0 ? " more" : ""));
    }
    return kept + added;
  }

  /// The offset of a position that must have `count` elements from it on.
  [[nodiscard]] size_type offset_of(const_iterator position, size_type count) const {
    if (position < begin() || position > end() || static_cast<size_type>(end() - position) < count) {
      throw std::out_of_range(std::string("impulse::") + Memory::name + ": the position is outside the vector");
    }
    return static_cast<size_type>(position - begin());
  }

  /// A new block that starts with the first `kept` elements. Freeing the old one will wait for the device anyway, so
  /// that wait comes first, and no queued write is lost.
  [[nodiscard]] storage new_block(size_type room, size_type kept) const {
    storage block(room);
    if (size_ != 0) storage::settle();
    storage::relocate(block.data(), storage_.data(), kept);
    return block;
  }

  void reallocate(size_type room) { storage_ = new_block(room, size_); }

  template <class Source>
  void resize_from(size_type count, const Source& source) {
    if (count > size_) replace(size_, 0, count - size_, source);
    size_ = count;
  }

  template <class Iterator>
  iterator replace_by_range(size_type offset, size_type removed, Iterator first, Iterator last) {
    if constexpr (random_access<Iterator>) {
      return replace(offset, removed, detail::checked_length(Memory::name, first, last), first);
    } else {
      const std::vector<T> values(first, last);
      return replace(offset, removed, values.size(), values.begin());
    }
  }

  /// Every change of length: puts `added` elements from `source` in place of the `removed` ones at `offset`. If it
  /// needs a larger block and fails, the vector is as it was.
  template <class Source>
  iterator replace(size_type offset, size_type removed, size_type added, const Source& source) {
    const size_type count = checked_size(size_ - removed, added);
    const auto arrange = [&](T* elements) {
      storage::relocate(elements + offset + added, storage_.data() + offset + removed, size_ - offset - removed);
      if constexpr (!std::is_same_v<Source, no_init_t>)
        detail::initialise(Memory::name, source, added, pointer(elements + offset));
    };
    if (count <= capacity()) {
      arrange(storage_.data());
    } else {
      // Doubling keeps repeated appends cheap. When nothing is kept there is nothing to amortise, and memory is dear.
      storage block = new_block(larger(count, lesser(2 * (size_ - removed), max_size())), offset);
      arrange(block.data());
      storage_ = std::move(block);
    }
    size_ = count;
    return pointer(storage_.data() + offset);
  }

  storage storage_;
  size_type size_ = 0;
};

template <class Vector>
decltype(auto) on_host(const Vector& vector) {
  if constexpr (reaches_device<typename Vector::const_iterator>) {
    return basic_vector<typename Vector::value_type, pageable_memory>(vector);
  } else {
    return (vector);
  }
}

/// Elements are compared on the host.
template <any_vector A, any_vector B>
  requires(own_vector<A> || own_vector<B>)
bool operator==(const A& a, const B& b) {
  if (a.size() != b.size()) return false;
  const auto& left = detail::on_host(a);
  const auto& right = detail::on_host(b);
  return std::equal(left.begin(), left.end(), right.begin());
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
