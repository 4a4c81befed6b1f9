/// @file
/// `omp::pointer`, from `cpp`.
#pragma once

#include <impulse/system/cpp/pointer.h>
#include <impulse/system/omp/execution_policy.h>
