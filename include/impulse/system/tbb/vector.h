/// @file
/// `tbb::vector`, from `cpp`.
#pragma once

#include <impulse/system/cpp/vector.h>
#include <impulse/system/tbb/execution_policy.h>
