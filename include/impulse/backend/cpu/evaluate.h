#pragma once

#include <impulse/backend/cpu/submit.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class T, class Function, class... Arguments>
late_value<T> evaluate_on(context& call, std::type_identity<T> /*unused*/, const Function& function,
                          const Arguments&... arguments) {
  const auto body = [function](auto... resolved) {
    auto own = function;
    return static_cast<T>(own(resolved...));
  };
  return {cpu::submit_for<T>(call, body, arguments...)};
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
