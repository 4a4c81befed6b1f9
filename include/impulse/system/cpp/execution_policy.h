/// @file
/// Thrust's serial host system. `cpp::par` is `host`.
#pragma once

#include <impulse/execution_policy.h>

namespace impulse::inline IMPULSE_BUILD {

namespace cpp {
using tag = host_system_tag;
}  // namespace cpp

namespace system {
namespace cpp = impulse::cpp;
}  // namespace system

}  // namespace impulse::inline IMPULSE_BUILD
