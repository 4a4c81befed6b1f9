/// @file
/// The exceptions that Impulse throws. They are the same types in every build.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace impulse {
namespace any_build {

/// A message from its parts. A chain of `+` would be compiled, and optimised, at each place that can fail.
[[gnu::cold, gnu::noinline]] inline std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

}  // namespace any_build

/// The GPU's runtime reported a failure, or there is no GPU. `code().value()` is the `cudaError_t` or `hipError_t`.
class system_error : public std::system_error {
 public:
  using std::system_error::system_error;
};

/// A call could not get its memory. It queued no work, so its data is untouched.
class out_of_memory : public std::bad_alloc {
 public:
  [[gnu::cold]] out_of_memory(const std::string& call, std::size_t needed, std::size_t available)
      : message_(any_build::joined(
            {call, " needs ", std::to_string(needed), " bytes, but ", std::to_string(available), " are available"})),
        needed_(needed),
        available_(available) {}

  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }
  [[nodiscard]] std::size_t needed() const noexcept { return needed_; }
  [[nodiscard]] std::size_t available() const noexcept { return available_; }

 private:
  std::runtime_error message_;  // a string that is copied without throwing
  std::size_t needed_;
  std::size_t available_;
};

/// A count passed the capacity given to `at_most`, or the room of an output. Nothing was written out of range.
class capacity_exceeded : public std::length_error {
 public:
  [[gnu::cold]] capacity_exceeded(const std::string& call, std::size_t needed, std::size_t capacity)
      : std::length_error(any_build::joined(
            {call, ": the count is ", std::to_string(needed), ", but the capacity is ", std::to_string(capacity)})),
        needed_(needed) {}

  [[nodiscard]] std::size_t needed() const noexcept { return needed_; }

 private:
  std::size_t needed_;
};

/// A call would have blocked its thread inside a `no_wait_scope`, or while its stream was being recorded.
class would_wait : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// A plan's result was used after a later launch of that plan overwrote it.
class stale_result : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace impulse
