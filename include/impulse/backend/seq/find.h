#pragma once

#include <impulse/backend/seq/kernel_context.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Moves the inputs on to the first match among `count` positions, or past them all, and returns how far that was.
IMPULSE_EITHER_SIDE
template <class Test, class... Inputs>
IMPULSE_HOST_DEVICE index seek(index count, Test& test, Inputs&... inputs) {
  index passed = 0;
  for (; passed < count && !test(inputs...); ++passed) (static_cast<void>(++inputs), ...);
  return passed;
}

IMPULSE_EITHER_SIDE
template <class Result, class Test, class Report, class... Inputs>
IMPULSE_HOST_DEVICE Result find(index count, Test test, Report report, Inputs... inputs) {
  const index found = seq::seek(count, test, inputs...);
  return report(found, count, inputs...);
}

IMPULSE_EITHER_SIDE
template <std::derived_from<context> Context, class Result, class... Arguments>
IMPULSE_HOST_DEVICE Result find_on(Context& /*unused*/, std::type_identity<Result> /*unused*/, index count,
                                   index /*most*/, const Arguments&... arguments) {
  if constexpr (std::same_as<Context, kernel_context>) {
    return seq::find<Result>(count, detail::unwrap(arguments)...);
  } else {
    return seq::find<Result>(count, arguments...);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
