/// @file
/// Running folds of a sequence that is spread across ranks.
#pragma once

#include <impulse/backend/scan.h>
#include <impulse/functional/function_objects.h>
#include <impulse/mpi/detail/totals.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail::distributed {

template <bool Inclusive, class Policy, class First, class Last, class Output, class Init, class Operator>
auto scan(const Policy& policy, MPI_Comm communicator, const range<First, Last>& elements, const Output& output,
          const Init& init, const Operator& op) {
  using start = std::conditional_t<std::same_as<Init, none>, value_at<First>, settled_t<Init>>;
  using accumulator = running_t<Operator, start, value_at<First>, settled_t<Output>>;
  if constexpr (!std::same_as<accumulator, none>) {
    collective call(Inclusive ? "mpi::inclusive_scan" : "mpi::exclusive_scan", communicator);
    auto totals = call.gather(call.step([&] {
      const auto input = detail::settle(elements);
      const bool needed = call.rank() + 1 < call.size();
      return distributed::total_of<accumulator>(policy, input.first, needed ? input.count : 0, op);
    }));
    totals.items.resize(static_cast<std::size_t>(totals.earlier));

    std::optional<accumulator> carry;
    const auto body = [&](auto& context) {
      const auto input = detail::settle(elements);
      const settled_t<Output> to = detail::settle(output);
      if (carry) {
        primitive::scan<accumulator, Inclusive>(context, input.first, input.count, to, *carry, op);
      } else if constexpr (std::same_as<Init, none>) {
        primitive::scan<accumulator, Inclusive>(context, input.first, input.count, to, init, op);
      }
      return detail::conclude(advanced{to, input.count}, none{});
    };
    auto room = call.step([&] {
      if (const auto before = distributed::fold_totals<accumulator>(policy, init, totals.items, op)) {
        carry.emplace(*before);
      }
      return reservation(policy, distributed::scratch_of(policy, body));
    });
    return call.step([&] { return room.run(body); });
  }
}

}  // namespace detail::distributed

namespace mpi {

/// Writes, for each of this rank's elements, the fold of those up to and including it, over all ranks. The types and
/// the order are those of `impulse::inclusive_scan`, and floating-point results repeat bit for bit for a given
/// distribution of the elements. The output may be the input. Returns the end of this rank's output.
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Operator = plus<>>
auto inclusive_scan(Policy policy, MPI_Comm communicator, First first, Last last, Output output,
                    Operator op = Operator()) {
  return detail::distributed::scan<true>(detail::distributed::blocking(policy), communicator,
                                         detail::range{first, last}, output, detail::none{}, op);
}

/// The same, with every fold starting from `init`.
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Init, class Operator>
auto inclusive_scan(Policy policy, MPI_Comm communicator, First first, Last last, Output output, Init init,
                    Operator op) {
  return detail::distributed::scan<true>(detail::distributed::blocking(policy), communicator,
                                         detail::range{first, last}, output, init, op);
}

/// Writes, for each of this rank's elements, the fold of `init` and the elements before it, over all ranks. Otherwise
/// it is like `mpi::inclusive_scan`.
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Init = detail::value_at<First>, class Operator = plus<>>
auto exclusive_scan(Policy policy, MPI_Comm communicator, First first, Last last, Output output, Init init = Init(),
                    Operator op = Operator()) {
  return detail::distributed::scan<false>(detail::distributed::blocking(policy), communicator,
                                          detail::range{first, last}, output, init, op);
}

}  // namespace mpi
}  // namespace impulse::inline IMPULSE_BUILD
