// `portable` is the standard library that device code can call: libcu++ under nvcc, and std everywhere else, because
// clang lets device code call any constexpr function.
#pragma once

#include <impulse/detail/config.h>

#include <tuple>
#include <utility>

#if defined(IMPULSE_CUDA)
#include <cuda/std/tuple>
#include <cuda/std/utility>
#endif

namespace impulse::inline IMPULSE_BUILD::detail {

#if defined(IMPULSE_CUDA)
namespace portable = ::cuda::std;
#else
namespace portable = ::std;
#endif

}  // namespace impulse::inline IMPULSE_BUILD::detail
