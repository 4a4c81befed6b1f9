// The back end of `par`, `device_vector` and `stream`: the GPU where the build has one.
#pragma once

#include <impulse/backend/cpu/runtime.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/runtime.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail {

#if defined(IMPULSE_GPU)
using default_runtime = gpu::runtime;
#else
using default_runtime = cpu::runtime;
#endif

static_assert(backend_runtime<default_runtime>);

}  // namespace impulse::inline IMPULSE_BUILD::detail
