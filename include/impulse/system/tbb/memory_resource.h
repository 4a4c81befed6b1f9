/// @file
/// `tbb::memory_resource`, from `cpp`.
#pragma once

#include <impulse/system/cpp/memory_resource.h>
#include <impulse/system/tbb/execution_policy.h>
