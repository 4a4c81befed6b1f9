// CUB and rocPRIM at their best: scratch is allocated beforehand, a sort may end in either of two buffers, and an
// answer stays on the device.
#pragma once

#include <harness/gpu.h>
#include <harness/trial.h>

#include <memory>

namespace bench {

#if defined(__HIP__)
inline constexpr const char* vendor_name = "rocPRIM";
using vendor_count = unsigned;
#else
inline constexpr const char* vendor_name = "CUB";
using vendor_count = int;
#endif

/// Asks `call(scratch, bytes)` how much it needs, and returns a function that queues it with that much.
template <class Call>
auto with_scratch(trial& row, Call call) {
  std::size_t needed = 0;
  gpu::check(call(nullptr, needed));
  return [=, scratch = row.scratch<u8>(static_cast<index>(needed))] {
    std::size_t bytes = needed;
    gpu::check(call(scratch, bytes));
  };
}

/// A value in device memory.
template <class T>
struct cell {
  explicit cell(trial& row) : address(row.scratch<T>(1)) {}

  /// Spoils the value, so that the next run has to write its own.
  [[nodiscard]] T take() const {
    T value{};
    platform::copy(&value, address, sizeof(T));
    platform::set(address, 0xff, sizeof(T));
    return value;
  }

  answer operator()() const { return as_answer(take()); }

  T* address;
};

/// An array, a spare one for a radix sort, and which of them the last sort ended in.
template <class T>
struct two_buffers {
  two_buffers(trial& row, T* data, index elements) : home(data), spare(row.scratch<T>(elements)), count(elements) {}

  answer operator()() const {
    if (*sorted != home) platform::copy(home, *sorted, static_cast<std::size_t>(count) * sizeof(T));
    return 0;
  }

  T* home;
  T* spare;
  index count;
  std::shared_ptr<T*> sorted = std::make_shared<T*>(home);
};

/// Adds a peer that is timed on `queue()` and a wait.
template <class Queue>
void add_queued(trial& row, Queue queue, std::function<answer()> collect = {}) {
  row.add_peer({vendor_name, [=] { return finish(queue, gpu::wait); }, std::move(collect)});
}

/// Adds a peer that is one `call(scratch, bytes)`.
template <class Call>
void add_vendor(trial& row, Call call, std::function<answer()> collect = {}) {
  add_queued(row, with_scratch(row, call), std::move(collect));
}

/// Offers `enter(row, job, count)`, which adds a peer, for each `Job`. A 32-bit count is the vendors' usual one.
template <class... Jobs, class Enter>
void offer_vendor(Enter enter) {
  (offers<Jobs>().emplace_back(
       [=](trial& row, const Jobs& job) { enter(row, job, static_cast<vendor_count>(row.count())); }),
   ...);
}

}  // namespace bench
