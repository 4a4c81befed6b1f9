/// @file
/// `omp::vector`, from `cpp`.
#pragma once

#include <impulse/system/cpp/vector.h>
#include <impulse/system/omp/execution_policy.h>
