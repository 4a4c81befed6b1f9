// Arrays between guard zones. They are filled and read with plain byte copies, not with the algorithms under test.
#pragma once

#include <impulse/backend/default.h>
#include <impulse/device_ptr.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <ostream>
#include <string>
#include <type_traits>
#include <vector>

namespace support {

using index = std::ptrdiff_t;

/// True, or the reason why not, which a failed `CHECK` prints.
struct verdict {
  std::string fault;

  explicit operator bool() const { return fault.empty(); }
  friend std::ostream& operator<<(std::ostream& out, const verdict& given) { return out << given.fault; }
};

enum class memory { device, host };

class guarded_bytes {
 public:
  using bytes = std::vector<unsigned char>;

  static constexpr std::size_t alignment = 256;
  static constexpr std::size_t guard = 16 * alignment;
  static constexpr unsigned char poison = 0xA5;

  guarded_bytes(memory where, std::size_t size, std::size_t shift)
      : where_(where), start_(guard + shift), total_(start_ + size + guard), block_(allocate(), {where}) {
    assign(nullptr, 0);
  }

  [[nodiscard]] void* data() const { return block_.get() + start_; }

  /// Poisons all but these first bytes.
  void assign(const void* content, std::size_t size) const {
    copy(block_.get(), image_of(content, size).data(), total_);
  }

  void read(void* content, std::size_t size) const { copy(content, data(), size); }

  [[nodiscard]] verdict holds(const void* content, std::size_t size, std::size_t element_size) const {
    const bytes expected = image_of(content, size);
    bytes actual(total_);
    copy(actual.data(), block_.get(), total_);
    if (actual == expected) return {};
    const auto at =
        static_cast<std::size_t>(std::mismatch(actual.begin(), actual.end(), expected.begin()).first - actual.begin());
    if (at < start_) return {"a write " + std::to_string(start_ - at) + " bytes before the start"};
    return {"element " + std::to_string((at - start_) / element_size) +
            (at < start_ + size ? " is wrong" : " was hit") + ", of " + std::to_string(size / element_size) +
            " expected: it has a byte " + std::to_string(actual[at]) + " for " + std::to_string(expected[at])};
  }

 private:
  using runtime = impulse::detail::default_runtime;

  struct release {
    memory where;

    void operator()(unsigned char* block) const {
      if (where == memory::host) return ::operator delete(block, std::align_val_t{alignment});
      runtime::synchronize_device();
      runtime::free_device(block, alignment);
    }
  };

  [[nodiscard]] unsigned char* allocate() const {
    return static_cast<unsigned char*>(where_ == memory::host ? ::operator new(total_, std::align_val_t{alignment})
                                                              : runtime::allocate_device(total_, alignment));
  }

  [[nodiscard]] bytes image_of(const void* content, std::size_t size) const {
    bytes image(total_, poison);
    if (size > total_ - guard - start_) throw std::length_error("more elements than the array has room for");
    if (size > 0) std::memcpy(image.data() + start_, content, size);
    return image;
  }

  /// On the default stream, so it follows the work of every `impulse::stream`.
  void copy(void* to, const void* from, std::size_t size) const {
    if (size == 0) return;
    if (where_ == memory::host) {
      std::memcpy(to, from, size);
    } else {
      runtime::copy_bytes({}, to, from, size);
      runtime::synchronize({});
    }
  }

  memory where_;
  std::size_t start_;
  std::size_t total_;
  std::unique_ptr<unsigned char, release> block_;
};

/// An array that starts `shift` elements past an aligned address. Whatever was not given a value is poison, as are the
/// zones on both sides. `T` has no padding, because elements are compared bit for bit.
template <class T, memory Where = memory::device>
class guarded {
 public:
  using iterator = std::conditional_t<Where == memory::device, impulse::device_ptr<T>, T*>;

  explicit guarded(index count, index shift = 0) : count_(count), bytes_(Where, size_of(count), size_of(shift)) {}

  explicit guarded(const std::vector<T>& values, index shift = 0) : guarded(std::ssize(values), shift) {
    assign(values);
  }

  [[nodiscard]] T* raw() const { return static_cast<T*>(bytes_.data()); }
  [[nodiscard]] iterator begin() const { return iterator(raw()); }
  [[nodiscard]] iterator end() const { return begin() + count_; }

  /// Writes the first elements, and poisons the rest.
  void assign(const std::vector<T>& values) const { bytes_.assign(values.data(), size_of(std::ssize(values))); }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(static_cast<std::size_t>(count_));
    bytes_.read(values.data(), size_of(count_));
    return values;
  }

  /// Whether it starts with these elements, and everything else is still poison.
  [[nodiscard]] verdict holds(const std::vector<T>& expected) const {
    return bytes_.holds(expected.data(), size_of(std::ssize(expected)), sizeof(T));
  }

 private:
  static std::size_t size_of(index count) { return static_cast<std::size_t>(count) * sizeof(T); }

  index count_;
  guarded_bytes bytes_;
};

}  // namespace support
