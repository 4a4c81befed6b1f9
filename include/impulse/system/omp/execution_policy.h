/// @file
/// Thrust's OpenMP system. `omp::par` is `cpu::par`, and its memory is that of `cpp`.
#pragma once

#include <impulse/system/cpp/execution_policy.h>

namespace impulse::inline IMPULSE_BUILD {

namespace omp {
using namespace cpp;
using cpu::par, cpu::par_t;
}  // namespace omp

namespace system {
namespace omp = impulse::omp;
}  // namespace system

}  // namespace impulse::inline IMPULSE_BUILD
