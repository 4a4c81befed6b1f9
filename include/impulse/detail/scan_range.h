// The call that the scans of a whole range share.
#pragma once

#include <impulse/backend/scan.h>
#include <impulse/detail/accumulator.h>
#include <impulse/detail/adaptors.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// A range, which may be late, seen through a function unless that is `none`.
IMPULSE_EITHER_SIDE
template <class Iterator, class Function>
IMPULSE_HOST_DEVICE auto seen_through(const Iterator& base, [[maybe_unused]] const Function& function) {
  if constexpr (std::same_as<Function, none>) {
    return base;
  } else {
    return detail::compose<transforming>(base, function);
  }
}

IMPULSE_EITHER_SIDE
template <bool Inclusive, class Policy, class First, class Last, class Output, class Function, class Init,
          class Operator>
IMPULSE_HOST_DEVICE auto scan_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                    const Output& output, const Function& function, const Init& init,
                                    const Operator& op) {
  using element = iterator_value_t<decltype(detail::seen_through(std::declval<settled_t<First>>(), function))>;
  using start = std::conditional_t<std::same_as<Init, none>, element, settled_t<Init>>;
  using accumulator = running_t<Operator, start, element, settled_t<Output>>;
  const auto body = [](auto& context, const auto& input, const auto& to, const auto& f, const auto& from,
                       const auto& fold) {
    primitive::scan<accumulator, Inclusive>(context, detail::seen_through(input.first, f), input.count, to, from, fold);
    return advanced{to, input.count};
  };
  return detail::call_fold<accumulator>(name, policy, body, range{first, last}, output, function, init, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
