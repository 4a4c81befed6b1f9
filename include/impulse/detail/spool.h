#pragma once

#include <impulse/detail/config.h>

#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The elements of a range that can be read only once, such as a stream's, kept for as long as a position in them is.
template <class T>
class spool_iterator {
 public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = T;
  using difference_type = index;
  using pointer = const T*;
  using reference = const T&;

  spool_iterator() = default;

  template <class Input>
  spool_iterator(Input first, const Input& last) : elements_(std::make_shared<std::vector<box>>()) {
    for (; first != last; ++first) elements_->push_back({*first});
  }

  [[nodiscard]] index size() const { return std::ssize(*elements_); }

  reference operator*() const { return (*elements_)[at_].element; }
  bool operator==(const spool_iterator& other) const { return at_ == other.at_; }
  spool_iterator operator++(int) { return std::exchange(*this, std::next(*this)); }

  spool_iterator& operator++() {
    ++at_;
    return *this;
  }

 private:
  struct box {
    T element;  // which may be a bool
  };

  std::shared_ptr<std::vector<box>> elements_;
  std::size_t at_ = 0;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
