/// @file
/// `omp::memory_resource`, from `cpp`.
#pragma once

#include <impulse/system/cpp/memory_resource.h>
#include <impulse/system/omp/execution_policy.h>
