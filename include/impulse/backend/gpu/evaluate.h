#pragma once

#include <impulse/backend/gpu/launch.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

struct evaluate_kernel {
  static constexpr int threads = 64;
  static constexpr int resident_blocks = 1;
  struct shared {};

  template <class T, class Function, class... Arguments>
  IMPULSE_DEVICE static void run(shared& /*unused*/, result_slot<T> result, Function function, Arguments... arguments) {
    if (vendor::thread_index() == 0) result.store(static_cast<T>(function(arguments...)));
  }
};

template <class T, class Function, class... Arguments>
late_value<T> evaluate_on(context& call, std::type_identity<T> /*unused*/, const Function& function,
                          const Arguments&... arguments) {
  const auto result = take_slot<T>(call);
  launch<evaluate_kernel>(call, 1, result, function, arguments...);
  return {result.on_device};
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
