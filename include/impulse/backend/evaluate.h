#pragma once

#include <impulse/backend/cpu/evaluate.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/evaluate.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// `function(arguments...)`, called once by queued work. Returns it as a late `T`. Only back ends that queue have it.
template <class T, class Context, class Function, class... Arguments>
late_value<T> evaluate(Context& context, const Function& function, const Arguments&... arguments) {
  return evaluate_on(context, std::type_identity<T>{}, function, arguments...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
