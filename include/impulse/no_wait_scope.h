/// @file
/// Finds hidden waits.
#pragma once

#include <impulse/detail/config.h>
#include <impulse/error.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace impulse {

/// While one lives, anything in Impulse that would block this thread throws `would_wait` instead, naming the call.
/// It throws whether or not the work happens to be finished, so a test with it does not depend on timing.
class no_wait_scope {
 public:
  no_wait_scope() noexcept { ++depth(); }
  ~no_wait_scope() { --depth(); }
  no_wait_scope(const no_wait_scope&) = delete;
  no_wait_scope& operator=(const no_wait_scope&) = delete;

  /// Whether this thread is inside such a scope.
  [[nodiscard]] static bool active() noexcept { return depth() > 0; }

 private:
  static int& depth() noexcept {
    thread_local int scopes = 0;
    return scopes;
  }
};

}  // namespace impulse

namespace impulse::inline IMPULSE_BUILD::detail {

/// Names the public call that this thread is in, for the messages of whatever fails below it. The outermost name wins.
class named_call {
 public:
  explicit named_call(const char* name) noexcept : outer_(active()) {
    if (outer_ == nullptr) active() = name;
  }
  ~named_call() { active() = outer_; }
  named_call(const named_call&) = delete;
  named_call& operator=(const named_call&) = delete;

  [[nodiscard]] static const char* bare_name() noexcept { return active() ? active() : "impulse"; }
  [[nodiscard, gnu::cold]] static std::string name() { return message({}); }

  /// The name of the call, followed by these parts.
  [[nodiscard, gnu::cold, gnu::noinline]] static std::string message(std::initializer_list<std::string_view> parts) {
    return any_build::joined({active() ? "impulse::" : "", bare_name(), any_build::joined(parts)});
  }

 private:
  static const char*& active() noexcept {
    thread_local const char* name = nullptr;
    return name;
  }

  const char* outer_;
};

/// Throws an `Error` whose message is the name of the call, followed by these parts.
template <class Error>
[[noreturn, gnu::cold, gnu::noinline]] void throw_named(std::initializer_list<std::string_view> parts) {
  throw Error(named_call::message(parts));
}

/// Comes before everything that blocks the calling thread, and before any work that the wait would be for.
inline void permit_wait() {
  if (no_wait_scope::active()) detail::throw_named<would_wait>({" would block its thread, where no wait is allowed"});
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
