/// @file
/// The container that never waits.
#pragma once

#include <impulse/device_ptr.h>
#include <impulse/execution_policy.h>

#include <stdexcept>

namespace impulse::inline IMPULSE_BUILD {

/// Uninitialised device memory that is allocated and freed in the order of a policy's stream, from that policy's
/// resource. The stream must outlive it, and work on another stream must be ordered with that one. One that is made
/// inside a plan's function belongs to the plan, and its memory lasts as long as the plan does.
template <class T>
class buffer {
  static_assert(std::is_trivially_destructible_v<T>, "a buffer runs no destructors");
  static_assert(alignof(T) <= detail::scratch_alignment, "Impulse supports types aligned to at most 256 bytes");

 public:
  using value_type = T;
  using size_type = std::size_t;
  using iterator = device_ptr<T>;
  using const_iterator = device_ptr<const T>;

  buffer() = default;

  template <detail::queued_policy Policy>
  buffer(const Policy& policy, size_type count) : size_(count) {
    using runtime = typename Policy::runtime;
    const detail::named_call named("buffer");
    if (count > (size_type{1} << 60) / sizeof(T)) throw std::length_error("impulse::buffer: too many elements");
    [[maybe_unused]] const typename runtime::call_scope scope;
    const std::size_t bytes = detail::round_up(count * sizeof(T), detail::scratch_alignment);
    memory_ = detail::acquire_lasting<runtime>(policy.resource(), policy.stream(), bytes);
  }

  buffer(buffer&& other) noexcept : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}

  buffer& operator=(buffer&& other) noexcept {
    memory_ = std::move(other.memory_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  ~buffer() = default;

  [[nodiscard]] size_type size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  [[nodiscard]] iterator data() { return iterator(static_cast<T*>(memory_.data())); }
  [[nodiscard]] const_iterator data() const { return const_iterator(static_cast<const T*>(memory_.data())); }
  [[nodiscard]] iterator begin() { return data(); }
  [[nodiscard]] const_iterator begin() const { return data(); }
  [[nodiscard]] iterator end() { return data() + static_cast<detail::index>(size_); }
  [[nodiscard]] const_iterator end() const { return data() + static_cast<detail::index>(size_); }

 private:
  detail::memory_block memory_;
  size_type size_ = 0;
};

}  // namespace impulse::inline IMPULSE_BUILD
