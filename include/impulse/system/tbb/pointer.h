/// @file
/// `tbb::pointer`, from `cpp`.
#pragma once

#include <impulse/system/cpp/pointer.h>
#include <impulse/system/tbb/execution_policy.h>
