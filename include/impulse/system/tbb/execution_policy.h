/// @file
/// Thrust's TBB system. `tbb::par` is `cpu::par`, and its memory is that of `cpp`.
#pragma once

#include <impulse/system/cpp/execution_policy.h>

namespace impulse::inline IMPULSE_BUILD {

namespace tbb {
using namespace cpp;
using cpu::par, cpu::par_t;
}  // namespace tbb

namespace system {
namespace tbb = impulse::tbb;
}  // namespace system

}  // namespace impulse::inline IMPULSE_BUILD
