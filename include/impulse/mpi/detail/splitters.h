// Finds where to cut each rank's sorted keys so that every rank receives exactly as many as it has.
//
// Ties are ordered by rank and then by position, so the order is total and each boundary between two ranks falls at one
// place in it. That place is known to lie in a window of each rank's keys. In a round the ranks draw pivots evenly from
// the union of those windows, count their keys before each pivot, and add the counts up; the window shrinks to the gap
// between the nearest two pivots. The draws decide only the number of rounds. Keys are never compared on the host.
#pragma once

#include <impulse/backend/number_order.h>
#include <impulse/backend/transform.h>
#include <impulse/mpi/detail/local.h>

#include <algorithm>
#include <limits>
#include <random>

namespace impulse::inline IMPULSE_BUILD::detail::distributed {

/// The keys among which a rank looks for a pivot's place. The rank that drew it has an empty range, at that place.
struct probe {
  index first;
  index last;
  bool ties_come_before;
};

template <class Key>
struct key_at_probe {
  const Key* keys;
  index count;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE Key operator()(const probe& asked) const { return keys[lesser(asked.first, count - 1)]; }
};

template <class Key, class Order>
struct place_of_pivot {
  Key* keys;
  mutable Order order;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE index operator()(probe open, Key pivot) const {
    while (open.first < open.last) {
      const index middle = open.first + (open.last - open.first) / 2;
      if (open.ties_come_before ? !order(pivot, keys[middle]) : static_cast<bool>(order(keys[middle], pivot))) {
        open.first = middle + 1;
      } else {
        open.last = middle;
      }
    }
    return open.first;
  }
};

/// What is known of the boundary that has `target` keys before it.
struct boundary {
  /// A place in the order, as the keys before it on this rank and on all.
  struct place {
    index here;
    index overall;
  };

  index target;
  place low;
  place high;

  [[nodiscard]] bool is_found() const { return low.overall == target || high.overall == target; }
  [[nodiscard]] index cut() const { return low.overall == target ? low.here : high.here; }

  void narrow(place pivot, bool is_mine) {
    if (pivot.overall >= target) {
      if (pivot.overall < high.overall) high = pivot;
    } else if (pivot.overall >= low.overall) {
      low = {pivot.here + (is_mine ? 1 : 0), pivot.overall + 1};
    }
  }
};

template <class Policy, class Key>
class splitters {
 public:
  /// Takes all the memory of the search.
  splitters(const Policy& policy, int ranks)
      : policy_(policy),
        probes_(policy, (ranks - 1) * pivots_each),
        pivots_(policy, probes_.size()),
        places_(policy, probes_.size()),
        numbers_(static_cast<std::size_t>(probes_.size())),
        owned_(numbers_.size()) {}

  [[nodiscard]] int rounds() const { return rounds_; }
  [[nodiscard]] std::size_t device_bytes() const {
    return probes_.device_bytes() + pivots_.device_bytes() + places_.device_bytes();
  }

  /// Where each rank's piece starts among this rank's keys, and then `count`.
  template <class Order>
  std::vector<index> find(collective& call, Key* keys, index count, const Order& order) {
    std::vector<boundary> boundaries = boundaries_of(call, count);
    std::vector<boundary*> open;
    for (boundary& each : boundaries) open.push_back(&each);
    std::mt19937_64 random(static_cast<std::uint64_t>(call.rank()));
    while (true) {
      std::erase_if(open, [](const boundary* each) { return each->is_found(); });
      if (open.empty()) break;
      ++rounds_;
      draw(call, open, random);
      share_pivots(call, open, keys, count);
      narrow(call, open, place_of_pivot<Key, Order>{keys, order});
    }

    return call.step([&] {
      std::vector<index> cuts{0};
      for (const boundary& each : boundaries) cuts.push_back(each.cut());
      require_order(std::is_sorted(cuts.begin(), cuts.end()));
      return cuts;
    });
  }

 private:
  /// A round shrinks a window about elevenfold, and its messages are still short at a thousand ranks.
  static constexpr index pivots_each = 16;
  /// Ten times what 2^63 keys take. A broken comparator could rule out one key a round.
  static constexpr int most_rounds = 200;

  static void require_order(bool holds) {
    if (!holds) throw std::invalid_argument(named_call::name() + ": the comparator is no strict weak order");
  }

  /// The boundary after each rank.
  static std::vector<boundary> boundaries_of(collective& call, index count) {
    std::vector<index> ends(static_cast<std::size_t>(call.size()));
    ends[static_cast<std::size_t>(call.rank())] = count;
    call.combine(ends.data(), call.size(), MPI_SUM);
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<boundary> boundaries;
    for (const index end : ends) boundaries.push_back({end, {0, 0}, {count, ends.back()}});
    return boundaries;
  }

  /// Calls `function(boundary, i)` for each pivot of this round.
  template <class Function>
  static void for_each_pivot(const std::vector<boundary*>& open, const Function& function) {
    for (std::size_t i = 0; i < open.size() * pivots_each; ++i) function(*open[i / pivots_each], i);
  }

  /// Each pivot goes to the rank with the least ticket. Tickets are exponential at the rate of the window's width, so a
  /// rank wins in proportion to that.
  void draw(collective& call, const std::vector<boundary*>& open, std::mt19937_64& random) {
    for_each_pivot(open, [&](const boundary& each, std::size_t i) {
      numbers_[i] = std::numeric_limits<index>::max();
      if (const index width = each.high.here - each.low.here; width > 0) {
        const float ticket = std::exponential_distribution<float>(static_cast<float>(width))(random);
        numbers_[i] = index{detail::bit_cast<std::int32_t>(ticket)} << 32 | call.rank();
      }
    });
    call.combine(numbers_.data(), std::ssize(open) * pivots_each, MPI_MIN);
    for_each_pivot(open, [&](const boundary& each, std::size_t i) {
      const auto owner = static_cast<std::int32_t>(numbers_[i]);
      probe& asked = probes_.host()[i] = {each.low.here, each.high.here, call.rank() < owner};
      owned_[i] = owner == call.rank();
      if (owned_[i]) asked.first = asked.last = std::uniform_int_distribution(asked.first, asked.last - 1)(random);
    });
  }

  void share_pivots(collective& call, const std::vector<boundary*>& open, const Key* keys, index count) {
    const index pivots = std::ssize(open) * pivots_each;
    call.step([&] {
      const auto is_window = [](const boundary* each) { return each->low.here <= each->high.here; };
      require_order(rounds_ <= most_rounds && std::all_of(open.begin(), open.end(), is_window));
      const probe* const asked = probes_.upload();
      if (count == 0) return;
      distributed::run(policy_, [&](auto& context) {
        primitive::transform<0>(context, pivots, key_at_probe<Key>{keys, count}, pivots_.device(), asked);
      });
      pivots_.download();
    });
    for_each_pivot(open, [&](const boundary& /*unused*/, std::size_t i) {
      if (!owned_[i]) std::memset(static_cast<void*>(pivots_.host() + i), 0, sizeof(Key));
    });
    call.spread(pivots_.host(), pivots);
  }

  template <class Search>
  void narrow(collective& call, const std::vector<boundary*>& open, const Search& search) {
    const index pivots = std::ssize(open) * pivots_each;
    call.step([&] {
      const Key* const shared = pivots_.upload();
      distributed::run(policy_, [&](auto& context) {
        primitive::transform<0>(context, pivots, search, places_.device(), probes_.device(), shared);
      });
      places_.download();
    });
    std::copy_n(places_.host(), pivots, numbers_.begin());
    call.combine(numbers_.data(), pivots, MPI_SUM);
    for_each_pivot(open,
                   [&](boundary& each, std::size_t i) { each.narrow({places_.host()[i], numbers_[i]}, owned_[i]); });
  }

  Policy policy_;
  mirror<probe, Policy> probes_;
  mirror<Key, Policy> pivots_;
  mirror<index, Policy> places_;
  std::vector<index> numbers_;  ///< what the ranks combine: the tickets, and then the places
  std::vector<bool> owned_;
  int rounds_ = 0;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::distributed
