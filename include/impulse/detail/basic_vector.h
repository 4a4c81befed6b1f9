// The one vector behind those of every kind of memory. Its members mean what those of std::vector do.
#pragma once

#include <impulse/detail/vector_storage.h>
#include <impulse/iterator/reverse_iterator.h>

#include <initializer_list>
#include <limits>
#include <utility>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class T, class Allocator>
class basic_vector {
  using storage = vector_storage<T, Allocator>;
  using traits = std::allocator_traits<Allocator>;

 public:
  using allocator_type = Allocator;
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = index;
  using pointer = typename storage::pointer;
  using const_pointer = typename storage::const_pointer;
  using iterator = pointer;
  using const_iterator = const_pointer;
  using reference = iterator_reference_t<iterator>;
  using const_reference = iterator_reference_t<const_iterator>;
  using reverse_iterator = impulse::reverse_iterator<iterator>;
  using const_reverse_iterator = impulse::reverse_iterator<const_iterator>;

  basic_vector() : storage_(Allocator()) {}
  basic_vector(const Allocator& allocator) : storage_(allocator) {}
  explicit basic_vector(size_type count, const Allocator& allocator = Allocator()) : storage_(allocator) {
    resize(count);
  }

  basic_vector(size_type count, const T& value, const Allocator& allocator = Allocator()) : storage_(allocator) {
    resize(count, value);
  }

  template <init_tag Tag>
  basic_vector(size_type count, Tag tag, const Allocator& allocator = Allocator()) : storage_(allocator) {
    resize(count, tag);
  }

  basic_vector(std::initializer_list<T> values, const Allocator& allocator = Allocator()) : storage_(allocator) {
    assign(values);
  }

  template <detail::iterator Iterator>
  basic_vector(Iterator first, Iterator last, const Allocator& allocator = Allocator()) : storage_(allocator) {
    assign(first, last);
  }

  template <any_vector Vector>
  basic_vector(const Vector& other) : basic_vector(other.begin(), other.end()) {}

  basic_vector(const basic_vector& other)
      : basic_vector(other, traits::select_on_container_copy_construction(other.storage_.allocator())) {}
  basic_vector(const basic_vector& other, const Allocator& allocator)
      : basic_vector(other.begin(), other.end(), allocator) {}
  basic_vector(basic_vector&& other) noexcept : storage_(other.storage_.allocator()) {
    storage_.swap_blocks(other.storage_);
  }

  basic_vector(basic_vector&& other, const Allocator& allocator) : storage_(allocator) {
    shares_memory_with(other) ? storage_.swap_blocks(other.storage_) : assign(other.begin(), other.end());
  }

  ~basic_vector() = default;

  basic_vector& operator=(const basic_vector& other) {
    if constexpr (traits::propagate_on_container_copy_assignment::value) {
      if (!shares_memory_with(other)) return *this = basic_vector(other, other.storage_.allocator());
    }
    return operator= <basic_vector>(other);
  }

  /// The allocator goes with its block, here and in `swap`, so neither copies an element.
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

  void assign(size_type count, const T& value) { replace(0, size(), count, constant_iterator<T>(value)); }
  void assign(std::initializer_list<T> values) { assign(values.begin(), values.end()); }

  template <detail::iterator Iterator>
  void assign(Iterator first, Iterator last) {
    replace_by_range(0, size(), first, last);
  }

  // Device code may look at a vector that is itself in managed memory.
  [[nodiscard]] IMPULSE_HOST_DEVICE pointer data() noexcept { return pointer(storage_.data()); }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_pointer data() const noexcept { return const_pointer(storage_.data()); }
  [[nodiscard]] IMPULSE_HOST_DEVICE iterator begin() noexcept { return data(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE iterator end() noexcept { return pointer(storage_.data() + size()); }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_iterator begin() const noexcept { return data(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_iterator end() const noexcept {
    return const_pointer(storage_.data() + size());
  }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_iterator cbegin() const noexcept { return begin(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_iterator cend() const noexcept { return end(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  [[nodiscard]] IMPULSE_HOST_DEVICE reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_reverse_iterator rbegin() const noexcept {
    return const_reverse_iterator(end());
  }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_reverse_iterator rend() const noexcept {
    return const_reverse_iterator(begin());
  }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_reverse_iterator crend() const noexcept { return rend(); }

  IMPULSE_HOST_DEVICE reference operator[](size_type i) { return begin()[static_cast<index>(i)]; }
  IMPULSE_HOST_DEVICE const_reference operator[](size_type i) const { return begin()[static_cast<index>(i)]; }
  [[nodiscard]] IMPULSE_HOST_DEVICE reference front() { return *begin(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE reference back() { return end()[-1]; }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_reference front() const { return *begin(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE const_reference back() const { return end()[-1]; }

  [[nodiscard]] IMPULSE_HOST_DEVICE bool empty() const noexcept { return size() == 0; }
  [[nodiscard]] IMPULSE_HOST_DEVICE size_type size() const noexcept { return storage_.size(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE size_type capacity() const noexcept { return storage_.capacity(); }
  [[nodiscard]] static constexpr size_type max_size() noexcept { return std::numeric_limits<index>::max() / sizeof(T); }
  [[nodiscard]] Allocator get_allocator() const { return storage_.allocator(); }

  void reserve(size_type count) {
    if (count > capacity()) reallocate(checked_size(0, count));
  }

  void shrink_to_fit() {
    if (size() < capacity()) reallocate(size());
  }

  void resize(size_type count) { resize_from(count, value_initialised{}); }
  void resize(size_type count, const T& value) { resize_from(count, constant_iterator<T>(value)); }
  void resize(size_type count, init_tag auto tag) { resize_from(count, tag); }
  void clear() noexcept { storage_.truncate(0); }

  void push_back(const T& value) { insert(end(), value); }
  void pop_back() { erase(empty() ? end() : end() - 1); }

  iterator insert(const_iterator position, const T& value) { return insert(position, {value}); }
  iterator insert(const_iterator position, std::initializer_list<T> values) {
    return insert(position, values.begin(), values.end());
  }

  iterator insert(const_iterator position, size_type count, const T& value) {
    return replace(offset_of(position, 0), 0, count, constant_iterator<T>(value));
  }

  template <detail::iterator Iterator>
  iterator insert(const_iterator position, Iterator first, Iterator last) {
    return replace_by_range(offset_of(position, 0), 0, first, last);
  }

  iterator erase(const_iterator position) { return replace(offset_of(position, 1), 1, 0, none{}); }

  iterator erase(const_iterator first, const_iterator last) {
    const size_type count = detail::checked_length(storage::name, first, last);
    return replace(offset_of(first, count), count, 0, none{});
  }

  void swap(basic_vector& other) noexcept { storage_.swap(other.storage_); }

 private:
  static size_type checked_size(size_type kept, size_type added) {
    if (added > max_size() - kept) {
      throw std::length_error(std::string("impulse::") + storage::name + " cannot hold " + std::to_string(added) +
                              " elements" + (kept != 0 ? " more" : ""));
    }
    return kept + added;
  }

  /// The offset of a position that must have `count` elements from it on.
  [[nodiscard]] size_type offset_of(const_iterator position, size_type count) const {
    if (position < begin() || position > end() || static_cast<size_type>(end() - position) < count) {
      throw std::out_of_range(std::string("impulse::") + storage::name + ": the position is outside the vector");
    }
    return static_cast<size_type>(position - begin());
  }

  [[nodiscard]] bool shares_memory_with([[maybe_unused]] const basic_vector& other) const {
    if constexpr (traits::is_always_equal::value) {
      return true;
    } else {
      return storage_.allocator() == other.storage_.allocator();
    }
  }

  template <class Source>
  void resize_from(size_type count, const Source& source) {
    if (count <= size()) return storage_.truncate(count);
    replace(size(), 0, count - size(), source);
  }

  template <class Iterator>
  iterator replace_by_range(size_type offset, size_type removed, Iterator first, Iterator last) {
    if constexpr (random_access<Iterator>) {
      return replace(offset, removed, detail::checked_length(storage::name, first, last), first);
    } else {
      const std::vector<T> values(first, last);
      return replace(offset, removed, values.size(), values.begin());
    }
  }

  /// Puts `added` elements from `source`, which is `none` if there are none, in place of the `removed` ones at
  /// `offset`.
  template <class Source>
  iterator replace(size_type offset, size_type removed, size_type added, [[maybe_unused]] const Source& source) {
    const size_type count = checked_size(size() - removed, added);
    const size_type after = size() - offset - removed;
    const auto add = [&]([[maybe_unused]] storage& block) {
      if constexpr (!std::is_same_v<Source, none>) block.append(added, source);
    };
    if (count > capacity()) {
      // Doubling keeps repeated appends cheap. When nothing is kept there is nothing to amortise, and memory is dear.
      reallocate(larger(count, lesser(2 * (size() - removed), max_size())), offset, add, after);
    } else if (added != 0 || removed != 0) {
      // What may be refused comes before any element is lost.
      const named_call call(storage::name);
      if (reaches_device<pointer> && added != 0 && removed != 0 && !default_runtime::in_task()) detail::permit_wait();
      storage tail(storage_.allocator(), after);
      tail.append_from(storage_, offset + removed, after);
      storage_.truncate(offset);
      add(storage_);
      storage_.append_from(tail, 0, after);
    }
    return pointer(storage_.data() + offset);
  }

  /// Moves to a new block, with the first `before` elements, what `add` appends and the last `after` elements. If that
  /// fails, the vector is as it was.
  template <class Add>
  void reallocate(size_type room, size_type before, const Add& add, size_type after) {
    storage block(storage_.allocator(), room);
    if (!empty()) storage::settle();  // freeing the old block will wait anyway, and this way no queued write is lost
    block.append_from(storage_, 0, before);
    add(block);
    block.append_from(storage_, size() - after, after);
    storage_.swap_blocks(block);
  }

  void reallocate(size_type room) {
    reallocate(room, size(), [](storage& /*unused*/) {}, 0);
  }

  storage storage_;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
