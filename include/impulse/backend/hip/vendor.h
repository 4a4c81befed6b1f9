#pragma once

#include <impulse/backend/hip/inspect.h>
#include <impulse/backend/hip/intrinsics.h>
#include <impulse/backend/hip/launch.h>
#include <impulse/backend/hip/runtime.h>

// The header of the vendor's own algorithm for a primitive. Each is slow to compile, so only its primitive includes it.
// clang-format off
#define IMPULSE_VENDOR_LIBRARY(primitive) <impulse/backend/hip/library/primitive.h>
// clang-format on
