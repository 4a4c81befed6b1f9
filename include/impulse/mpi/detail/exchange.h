// Sends every rank its piece of some arrays, as messages that an int can count.
//
// In turn t a rank sends to the one t above it and receives from the one t below, so no rank is everyone's first. A few
// sends and a few receives are in flight at once, and neither kind waits for the other. Both go in the order of their
// turns, so the earliest unfinished message of all has always been posted at both its ends, and there is no deadlock.
#pragma once

#include <impulse/mpi/detail/local.h>

#include <array>
#include <limits>
#include <span>

namespace impulse::inline IMPULSE_BUILD::detail::distributed {

/// An array to send, and the one that receives the other ranks' pieces of theirs.
struct column {
  std::byte* source;
  std::byte* destination;
  index item_bytes;
};

/// A copy of a communicator, on which no receive of the user's can match a message.
class private_communicator {
 public:
  explicit private_communicator(MPI_Comm original) { check(MPI_Comm_dup(original, &handle_)); }
  ~private_communicator() { MPI_Comm_free(&handle_); }
  private_communicator(const private_communicator&) = delete;
  private_communicator& operator=(const private_communicator&) = delete;

  [[nodiscard]] MPI_Comm get() const { return handle_; }

 private:
  MPI_Comm handle_ = MPI_COMM_NULL;
};

template <class Runtime>
class exchange {
 public:
  /// Takes pinned memory to pass the messages through, unless MPI can reach the back end's.
  exchange(typename Runtime::stream stream, std::size_t message_bytes, [[maybe_unused]] bool is_direct)
      : stream_(stream), most_bytes_(static_cast<index>(lesser<std::size_t>(message_bytes, most_for_mpi))) {
    if (message_bytes == 0) throw std::invalid_argument(named_call::name() + ": message_bytes is zero");
#if defined(IMPULSE_GPU)
    if (!Runtime::is_host && !is_direct) {
      constexpr std::size_t pinned_bytes = 2 * gpu::tuning::staging_bytes;
      staging_ = gpu::device::current().take_staging(pinned_bytes);
      most_bytes_ = lesser(most_bytes_, index{pinned_bytes / slots});
    }
#endif
  }

  [[nodiscard]] bool is_staged() const { return staging_ != nullptr; }
  [[nodiscard]] std::size_t messages_sent() const { return sends_.messages.size(); }
  [[nodiscard]] std::size_t bytes_sent() const { return sends_.bytes; }

  /// The offsets say where each rank's piece starts, in items, and end with the total. This rank's own is left alone.
  /// The sources are only read, so a failure loses nothing.
  void run(collective& call, std::span<const column> columns, const std::vector<index>& sent,
           const std::vector<index>& received) {
    most_bytes_ = call.least(most_bytes_);  // both ends must cut a piece alike
    call.step([&] {
      for (int turn = 1; turn < call.size(); ++turn) {
        for (const column& each : columns) {
          add(sends_, each.source, each.item_bytes, sent, (call.rank() + turn) % call.size());
          add(receives_, each.destination, each.item_bytes, received, (call.rank() - turn + call.size()) % call.size());
        }
      }
    });

    const private_communicator ours(call.communicator());
    requests_.fill(MPI_REQUEST_NULL);
    for (std::size_t slot = 0; slot < slots; ++slot) start_next(call, ours.get(), slot);
    while (true) {
      int finished = MPI_UNDEFINED;
      check(MPI_Waitany(slots, requests_.data(), &finished, MPI_STATUS_IGNORE));
      if (finished == MPI_UNDEFINED) break;
      const auto slot = static_cast<std::size_t>(finished);
      if (is_staged() && receives(slot)) copy(call, in_flight_[slot].address, stage(slot), in_flight_[slot].bytes);
      start_next(call, ours.get(), slot);
    }
    call.agree();
  }

 private:
  static constexpr std::size_t most_for_mpi = std::numeric_limits<int>::max();
  /// Half receive and half send. While one is being staged the others keep the network busy.
  static constexpr std::size_t slots = 8;

  struct message {
    std::byte* address;
    int bytes;
    int peer;
  };

  struct queue {
    std::vector<message> messages;
    std::size_t started = 0;
    std::size_t bytes = 0;
  };

  static bool receives(std::size_t slot) { return slot < slots / 2; }
  [[nodiscard]] std::byte* stage(std::size_t slot) const {
    return staging_.get() + static_cast<index>(slot) * most_bytes_;
  }

  void add(queue& to, std::byte* array, index item_bytes, const std::vector<index>& offsets, int peer) const {
    const index first = offsets[static_cast<std::size_t>(peer)] * item_bytes;
    const index last = offsets[static_cast<std::size_t>(peer) + 1] * item_bytes;
    for (index at = first; at < last; at += most_bytes_) {
      to.messages.push_back({array + at, static_cast<int>(lesser(most_bytes_, last - at)), peer});
    }
    to.bytes += static_cast<std::size_t>(last - first);
  }

  /// A rank whose device has failed goes on sending and receiving, so that no other waits for it.
  void copy(collective& call, void* to, const void* from, int bytes) const {
    call.attempt([&] {
      Runtime::copy_bytes(stream_, to, from, static_cast<std::size_t>(bytes));
      Runtime::synchronize(stream_);
    });
  }

  /// MPI matches the messages between two ranks in the order that they were posted, so one tag serves all.
  void start_next(collective& call, MPI_Comm communicator, std::size_t slot) {
    queue& waiting = receives(slot) ? receives_ : sends_;
    if (waiting.started == waiting.messages.size()) return;
    const message next = in_flight_[slot] = waiting.messages[waiting.started++];
    std::byte* const address = is_staged() ? stage(slot) : next.address;
    if (receives(slot)) {
      check(MPI_Irecv(address, next.bytes, MPI_BYTE, next.peer, 0, communicator, &requests_[slot]));
    } else {
      if (is_staged()) copy(call, address, next.address, next.bytes);
      check(MPI_Isend(address, next.bytes, MPI_BYTE, next.peer, 0, communicator, &requests_[slot]));
    }
  }

  typename Runtime::stream stream_;
  index most_bytes_;
  std::shared_ptr<std::byte> staging_;
  queue sends_;
  queue receives_;
  std::array<message, slots> in_flight_{};
  std::array<MPI_Request, slots> requests_{};
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::distributed
