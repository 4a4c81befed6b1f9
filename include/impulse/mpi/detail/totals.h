// Each rank folds its own elements, and every rank then folds those totals from left to right. MPI's own reductions
// would bracket them as they please, and could call the operator only on the host.
#pragma once

#include <impulse/backend/reduce.h>
#include <impulse/detail/accumulator.h>
#include <impulse/mpi/detail/local.h>

namespace impulse::inline IMPULSE_BUILD::detail::distributed {

/// Folds at least one element, on one thread.
template <class Accumulator, class Operator>
struct serial_fold {
  Operator op;

  IMPULSE_EITHER_SIDE
  template <class Input>
  IMPULSE_HOST_DEVICE Accumulator operator()(Input input, index count) {
    return seq::fold(static_cast<Accumulator>(*input), input + 1, count - 1, op);
  }
};

/// The fold of some elements with no init, or nothing if there are none.
template <class Accumulator, class Policy, class Input, class Operator>
std::optional<Accumulator> total_of(const Policy& policy, const Input& input, index count, const Operator& op) {
  static_assert(random_access<Input>, "impulse::mpi needs random-access iterators");
  if (count == 0) return std::nullopt;
  // The first elements stand in for an init. Sixteen, so that the rest are still aligned for 16-byte loads.
  const index head = lesser<index>(count, 16);
  return distributed::run(policy, [&](auto& context) {
    const auto start =
        distributed::evaluate_in<Accumulator>(context, serial_fold<Accumulator, Operator>{op}, input, head);
    return primitive::reduce<Accumulator>(context, input + head, count - head, start, op);
  });
}

/// The fold of `init`, unless that is `none`, and the totals. Nothing if that leaves nothing to fold.
template <class Accumulator, class Policy, class Init, class Operator>
std::optional<Accumulator> fold_totals(const Policy& policy, [[maybe_unused]] const Init& init,
                                       std::vector<bytes_of<Accumulator>> totals, const Operator& op) {
  if constexpr (!std::same_as<Init, none>) {
    totals.emplace(totals.begin(), static_cast<Accumulator>(detail::settle(init)));
  }
  if (totals.empty()) return std::nullopt;
  mirror<Accumulator, Policy> all(policy, std::move(totals));
  return distributed::evaluate<Accumulator>(policy, serial_fold<Accumulator, Operator>{op}, all.upload(), all.size());
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::distributed
