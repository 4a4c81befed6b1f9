/// @file
/// Folds a sequence that is spread across ranks.
#pragma once

#include <impulse/functional/function_objects.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/mpi/detail/totals.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail::distributed {

/// `adapt` makes the iterator to read from the settled `first`.
template <class Element, class Policy, class First, class Last, class Adapt, class Init, class Operator>
auto reduce(const char* name, const Policy& policy, MPI_Comm communicator, const range<First, Last>& elements,
            const Adapt& adapt, const Init& init, const Operator& op) {
  using accumulator = accumulator_t<Operator, settled_t<Init>, Element>;
  if constexpr (!std::same_as<accumulator, none>) {
    collective call(name, communicator);
    const auto totals = call.gather(call.step([&] {
      const auto input = detail::settle(elements);
      return distributed::total_of<accumulator>(policy, adapt(input.first), input.count, op);
    }));
    return call.step([&] { return *distributed::fold_totals<accumulator>(policy, init, totals.items, op); });
  }
}

}  // namespace detail::distributed

namespace mpi {

/// Folds `init`, once, and then the elements of all ranks, in order: `op` need only be associative. Every rank gets the
/// same result, of the type that `op` returns for (init, element). A floating-point one repeats bit for bit for a given
/// distribution of the elements.
template <execution_policy Policy, detail::position First, detail::end_of<First> Last,
          class Init = detail::value_at<First>, class Operator = plus<>>
auto reduce(Policy policy, MPI_Comm communicator, First first, Last last, Init init = Init(),
            Operator op = Operator()) {
  return detail::distributed::reduce<detail::value_at<First>>("mpi::reduce", detail::distributed::blocking(policy),
                                                              communicator, detail::range{first, last}, std::identity{},
                                                              init, op);
}

/// `mpi::reduce` over `function(element)`.
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Function, class Init,
          class Operator>
auto transform_reduce(Policy policy, MPI_Comm communicator, First first, Last last, Function function, Init init,
                      Operator op) {
  using input = transform_iterator<Function, detail::settled_t<First>>;
  const auto adapt = [&](const detail::settled_t<First>& base) { return input(base, function); };
  return detail::distributed::reduce<iterator_value_t<input>>("mpi::transform_reduce",
                                                              detail::distributed::blocking(policy), communicator,
                                                              detail::range{first, last}, adapt, init, op);
}

}  // namespace mpi
}  // namespace impulse::inline IMPULSE_BUILD
