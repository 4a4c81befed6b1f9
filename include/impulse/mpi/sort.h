/// @file
/// Sorts a sequence that is spread across ranks.
#pragma once

#include <impulse/mpi/detail/share.h>
#include <impulse/mpi/detail/splitters.h>
#include <impulse/mpi/gpu_aware.h>

#include <chrono>

namespace impulse::inline IMPULSE_BUILD {
namespace mpi {

/// How a sort sends its items. Ranks may differ in these.
struct sort_options {
  /// The longest message. The least of the ranks' values holds, and never more than MPI or the staging can take.
  std::size_t message_bytes = std::size_t{64} << 20;
  /// Whether to hand MPI pointers into the GPU's memory, instead of staging through pinned memory. Left empty, it is
  /// `is_gpu_aware()`.
  std::optional<bool> gpu_aware = std::nullopt;
};

/// What a sort cost this rank. Each phase ends when the slowest rank has finished it.
struct sort_report {
  std::chrono::duration<double> local_sort{};  ///< taking memory, and sorting the rank's own items
  std::chrono::duration<double> splitting{};   ///< finding where to cut them
  std::chrono::duration<double> exchange{};    ///< sending and receiving the pieces
  std::chrono::duration<double> merge{};       ///< putting the received pieces in order
  int rounds = 0;                              ///< of the search for the cuts
  std::size_t messages_sent = 0;               ///< with keys or values, to other ranks
  std::size_t bytes_sent = 0;                  ///< in those messages
  std::size_t control_bytes = 0;               ///< that this rank put into collectives
  std::size_t scratch_bytes = 0;               ///< from the policy's resource, at most
  bool staged = false;                         ///< whether the messages passed through pinned memory
};

}  // namespace mpi

namespace detail::distributed {

/// A vector, a buffer or a span.
template <class Container>
concept array = requires(Container& items) {
  items.size();
  requires std::is_pointer_v<unwrapped_t<decltype(items.data())>>;
};

/// Stands in for the values of a sort that has none.
struct no_values {
  std::size_t count;

  [[nodiscard]] std::size_t size() const { return count; }
  [[nodiscard]] static none* data() { return nullptr; }
};

template <class Policy, class Key, class Value, class Order>
mpi::sort_report sort_ranks(collective& call, const Policy& policy, rows<Key, Value> own, index count,
                            index value_count, const Order& order, const mpi::sort_options& options) {
  mpi::sort_report report;
  auto phase = [start = std::chrono::steady_clock::now()]() mutable {
    const auto now = std::chrono::steady_clock::now();
    return now - std::exchange(start, now);
  };

  // No rank touches its items until all have their memory.
  std::optional<share<Policy, Key, Value, Order>> local;
  std::optional<splitters<Policy, Key>> search;
  std::optional<exchange<runtime_of<Policy>>> network;
  call.step([&] {
    if (value_count != count) {
      throw std::invalid_argument(named_call::name() + ": there are " + std::to_string(count) + " keys, but " +
                                  std::to_string(value_count) + " values");
    }
    const bool alone = call.size() == 1;
    network.emplace(distributed::memory_of(policy).stream(), options.message_bytes,
                    alone || options.gpu_aware.value_or(mpi::is_gpu_aware()));
    search.emplace(policy, call.size());
    local.emplace(policy, own, count, order, alone);
  });
  call.step([&] { local->sort(); });
  report.local_sort = phase();

  if (call.size() > 1) {
    const std::vector<index> sent = search->find(call, own.keys, count, order);
    const std::vector<index> received = call.transpose(sent);
    report.splitting = phase();

    network->run(call, local->columns(), sent, received);
    report.exchange = phase();

    call.step([&] {
      const auto self = static_cast<std::size_t>(call.rank());
      if (sent[self + 1] - sent[self] == count) return;
      local->keep(sent[self], sent[self + 1], received[self]);
      local->merge_received(received);
    });
    report.merge = phase();
  }

  report.rounds = search->rounds();
  report.messages_sent = network->messages_sent();
  report.bytes_sent = network->bytes_sent();
  report.control_bytes = call.bytes_contributed();
  report.scratch_bytes = local->scratch_bytes() + search->device_bytes();
  report.staged = network->is_staged();
  return report;
}

template <class Policy, class Keys, class Values, class Compare>
mpi::sort_report sort(const char* name, const Policy& policy, MPI_Comm communicator, Keys& keys, Values&& values,
                      const Compare& compare, const mpi::sort_options& options) {
  static_assert(!runtime_of<Policy>::is_host || default_runtime::is_host ||
                    (space_of<decltype(keys.data()), decltype(values.data())> == space::host),
                "impulse::mpi::sort: a policy of the CPU cannot reach a GPU's memory");
  using key = iterator_value_t<decltype(keys.data())>;
  using value = iterator_value_t<decltype(values.data())>;
  static_assert(orders<Compare, key>,
                "impulse::mpi::sort: the keys cannot be compared; give their type an operator<, or pass a comparator "
                "that takes two of them");
  if constexpr (orders<Compare, key>) {
    collective call(name, communicator);
    const rows<key, value> own{detail::unwrap(keys.data()), detail::unwrap(values.data())};
    return distributed::sort_ranks(call, distributed::blocking(policy), own, std::ssize(keys), std::ssize(values),
                                   detail::ordering<key>(compare), options);
  } else {
    return {};
  }
}

}  // namespace detail::distributed

namespace mpi {

/// Sorts the keys of all ranks into the order that `impulse::sort` would give them if they lay end to end, rank 0's
/// first. Each rank keeps its number of keys, whatever their skew, and a key crosses the network at most once. `keys`
/// is a `device_vector`, or any other array with `data()` and `size()` that the policy's work can reach.
///
/// It takes little more scratch than the rank's own keys fill. If any rank cannot have that, all throw `out_of_memory`
/// with their keys untouched. A comparator that is no strict weak order causes no hang and no access out of bounds, but
/// either all ranks throw `std::invalid_argument` or, as in `merge`, some keys may be repeated in place of others.
template <execution_policy Policy, detail::distributed::array Keys, class Compare = less<>>
sort_report sort(Policy policy, MPI_Comm communicator, Keys&& keys, Compare compare = Compare(),
                 const sort_options& options = {}) {
  return detail::distributed::sort("mpi::sort", policy, communicator, keys, detail::distributed::no_values{keys.size()},
                                   compare, options);
}

/// Sorts the keys as `mpi::sort` does, and moves each value with its key. A rank has as many values as keys.
template <execution_policy Policy, detail::distributed::array Keys, detail::distributed::array Values,
          class Compare = less<>>
sort_report sort_by_key(Policy policy, MPI_Comm communicator, Keys&& keys, Values&& values, Compare compare = Compare(),
                        const sort_options& options = {}) {
  return detail::distributed::sort("mpi::sort_by_key", policy, communicator, keys, values, compare, options);
}

}  // namespace mpi
}  // namespace impulse::inline IMPULSE_BUILD
