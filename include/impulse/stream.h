/// @file
/// An owner of a queue of work.
#pragma once

#include <impulse/backend/default.h>
#include <impulse/runtime/recording.h>

namespace impulse::inline IMPULSE_BUILD {

/// A queue of one back end. It is ordered with the default stream, and with no other unless `wait` says so. Destroying
/// it does not wait, except on HIP, and its queued work still runs.
template <class Runtime>
class basic_stream {
 public:
  /// A `cudaStream_t`, a `hipStream_t`, or the CPU's queue.
  using native_handle_type = typename Runtime::stream;

  basic_stream() : handle_(create()) {}
  basic_stream(basic_stream&&) noexcept = default;
  basic_stream& operator=(basic_stream other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }

  ~basic_stream() {
    try {
      if (native_handle() != nullptr) detail::ledger<Runtime>::instance().close(native_handle());
    } catch (const system_error&) {  // NOLINT(bugprone-empty-catch): the runtime has failed or shut down
    }
  }

  [[nodiscard]] native_handle_type native_handle() const { return handle_.get(); }

  // NOLINTNEXTLINE(google-explicit-constructor): it goes wherever the vendor's stream does
  operator native_handle_type() const { return native_handle(); }

  /// Waits for the work queued so far, and throws what it has failed with.
  void synchronize() const {
    const detail::named_call call("stream::synchronize");
    detail::permit_wait();
    detail::wait_for<Runtime>(native_handle());
  }

  /// Makes later work on this stream follow the work queued so far on `other`. The host does not wait.
  void wait(native_handle_type other) const {
    const detail::named_call call("stream::wait");
    Runtime::order_after(native_handle(), Runtime::record(other));
  }

 private:
  static detail::owned_stream<Runtime> create() {
    const detail::named_call call("stream");
    return detail::owned_stream<Runtime>(true);
  }

  detail::owned_stream<Runtime> handle_;
};

/// A queue of the default back end.
using stream = basic_stream<detail::default_runtime>;

namespace cpu {

/// A queue of the CPU, in any build.
using stream = basic_stream<detail::cpu::runtime>;

}  // namespace cpu
}  // namespace impulse::inline IMPULSE_BUILD
