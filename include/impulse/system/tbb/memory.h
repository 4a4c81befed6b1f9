/// @file
/// `tbb::allocator`, `tbb::malloc` and `tbb::free`, from `cpp`.
#pragma once

#include <impulse/system/cpp/memory.h>
#include <impulse/system/tbb/execution_policy.h>
