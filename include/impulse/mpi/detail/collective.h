// One call on all the ranks of a communicator.
//
// A call alternates between steps, which are local and may throw, and collectives, which all ranks must reach. So the
// ranks agree after each step on whether any of them failed, and either all go on or all throw.
#pragma once

#include <impulse/mpi/error.h>
#include <impulse/no_wait_scope.h>
#include <mpi.h>

#include <cstdint>
#include <cstring>
#include <exception>
#include <memory>
#include <numeric>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail::distributed {

/// MPI returns a failure only under an error handler of the user's; by default it ends the job.
inline void check(int status) {
  if (status == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING] = {};
  int length = 0;
  MPI_Error_string(status, text, &length);
  throw mpi_error(named_call::name() + ": MPI failed (" + text + ")", -1);
}

/// Room for a `T` that MPI fills, so `T` needs no default constructor.
template <class T>
struct bytes_of {
  // Less than trivially copyable, so that pairs and tuples pass.
  static_assert(std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>,
                "impulse::mpi sends items as bytes, so they must be trivial to copy and to destroy");

  bytes_of() = default;
  explicit bytes_of(const T& item) { std::memcpy(bytes, static_cast<const void*>(std::addressof(item)), sizeof(T)); }

  alignas(T) std::byte bytes[sizeof(T)] = {};
};

/// An item from each rank that had one, in rank order.
template <class T>
struct gathered {
  std::vector<bytes_of<T>> items;
  index earlier = 0;  ///< how many came from ranks before this one
};

/// An exception, in a form that can be sent.
class failure {
 public:
  failure() = default;

  explicit failure(const std::exception_ptr& thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const out_of_memory& error) {
      kind_ = kind::memory;
      needed_ = error.needed();
      available_ = error.available();
    } catch (const std::bad_alloc&) {
      kind_ = kind::memory;
    } catch (const std::invalid_argument& error) {
      kind_ = kind::argument;
      note(error.what());
    } catch (const std::exception& error) {
      note(error.what());
    } catch (...) {
      note("an exception that is no std::exception");
    }
  }

  [[noreturn]] void raise(int rank) const {
    const std::string where = named_call::name() + " on rank " + std::to_string(rank);
    if (kind_ == kind::memory) throw out_of_memory(where, needed_, available_);
    if (kind_ == kind::argument) throw std::invalid_argument(where + ": " + message_);
    throw mpi_error(where + ": " + message_, rank);
  }

 private:
  enum class kind { memory, argument, other };

  void note(std::string_view text) {
    if (const std::string call = named_call::name() + ": "; text.starts_with(call)) text.remove_prefix(call.size());
    text.copy(message_, sizeof(message_) - 1);
  }

  kind kind_ = kind::other;
  std::size_t needed_ = 0;
  std::size_t available_ = 0;
  char message_[512] = {};
};

/// Its own traffic is all collective, which MPI keeps apart from the user's messages.
class collective {
 public:
  collective(const char* name, MPI_Comm communicator) : named_(name), communicator_(communicator) {
    int started = 0;
    int ended = 0;
    check(MPI_Initialized(&started));
    check(MPI_Finalized(&ended));
    if (started == 0 || ended != 0) throw mpi_error(named_call::name() + " is outside MPI_Init and MPI_Finalize", -1);
    if (communicator == MPI_COMM_NULL) throw std::invalid_argument(named_call::name() + ": the communicator is null");
    int between_groups = 0;
    check(MPI_Comm_test_inter(communicator, &between_groups));
    if (between_groups != 0) throw std::invalid_argument(named_call::name() + " takes no intercommunicator");
    check(MPI_Comm_rank(communicator, &rank_));
    check(MPI_Comm_size(communicator, &size_));
  }

  [[nodiscard]] MPI_Comm communicator() const { return communicator_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  /// What this rank has put into collectives.
  [[nodiscard]] std::size_t bytes_contributed() const { return contributed_; }

  /// Runs local work, unless earlier work has failed, and keeps what it throws for `agree`.
  template <class Work>
  void attempt(const Work& work) {
    if (thrown_) return;
    try {
      permit_wait();
      work();
    } catch (...) {
      thrown_ = std::current_exception();
    }
  }

  /// Throws on every rank if an attempt has failed on any.
  void agree() {
    const auto guilty = static_cast<int>(least(thrown_ ? rank_ : size_));
    if (guilty == size_) return;
    failure told = guilty == rank_ ? failure(thrown_) : failure();
    check(MPI_Bcast(&told, sizeof(told), MPI_BYTE, guilty, communicator_));
    if (thrown_) std::rethrow_exception(thrown_);
    told.raise(guilty);
  }

  /// Runs local work, and returns its result if it succeeded on every rank.
  template <class Work>
  auto step(const Work& work) {
    if constexpr (std::is_void_v<decltype(work())>) {
      attempt(work);
      agree();
    } else {
      std::optional<decltype(work())> result;
      step([&] { result.emplace(work()); });
      return std::move(*result);
    }
  }

  /// Combines the ranks' integers in place, position by position.
  void combine(index* numbers, index count, MPI_Op op) { all_reduce(numbers, count, MPI_INT64_T, sizeof(index), op); }

  [[nodiscard]] index least(index own) {
    combine(&own, 1, MPI_MIN);
    return own;
  }

  /// Gives all ranks each item of an array that only its owner has filled, the others having left it zero.
  template <class T>
  void spread(T* items, index count) {
    all_reduce(items, count * index{sizeof(T)}, MPI_BYTE, 1, MPI_BOR);
  }

  template <class T>
  [[nodiscard]] gathered<T> gather(const std::optional<T>& own) {
    struct offer {
      bytes_of<T> item;
      bool present = false;
    };
    const offer mine = own ? offer{bytes_of<T>(*own), true} : offer{};
    std::vector<offer> all(static_cast<std::size_t>(size_));
    check(MPI_Allgather(&mine, sizeof(offer), MPI_BYTE, all.data(), sizeof(offer), MPI_BYTE, communicator_));
    contributed_ += sizeof(offer);

    gathered<T> result;
    for (int rank = 0; const offer& theirs : all) {
      if (rank++ == rank_) result.earlier = std::ssize(result.items);
      if (theirs.present) result.items.push_back(theirs.item);
    }
    return result;
  }

  /// From where each rank's piece starts among this rank's items, to where the piece from each rank starts among those
  /// that this one receives. Both end with the total.
  [[nodiscard]] std::vector<index> transpose(const std::vector<index>& offsets) {
    std::vector<index> lengths(offsets.size());
    std::vector<index> received(offsets.size());
    std::adjacent_difference(offsets.begin(), offsets.end(), lengths.begin());
    check(MPI_Alltoall(&lengths[1], 1, MPI_INT64_T, &received[1], 1, MPI_INT64_T, communicator_));
    contributed_ += (offsets.size() - 1) * sizeof(index);
    std::partial_sum(received.begin(), received.end(), received.begin());
    return received;
  }

 private:
  void all_reduce(void* items, index count, MPI_Datatype type, index item_bytes, MPI_Op op) {
    constexpr index most = index{1} << 27;  // MPI counts in an int
    for (index done = 0; done < count; done += most) {
      check(MPI_Allreduce(MPI_IN_PLACE, static_cast<std::byte*>(items) + done * item_bytes,
                          static_cast<int>(lesser(most, count - done)), type, op, communicator_));
    }
    contributed_ += static_cast<std::size_t>(count * item_bytes);
  }

  named_call named_;
  MPI_Comm communicator_;
  int rank_ = 0;
  int size_ = 0;
  std::exception_ptr thrown_;
  std::size_t contributed_ = 0;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::distributed
