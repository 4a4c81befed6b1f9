/// @file
/// `omp::allocator`, `omp::malloc` and `omp::free`, from `cpp`.
#pragma once

#include <impulse/system/cpp/memory.h>
#include <impulse/system/omp/execution_policy.h>
