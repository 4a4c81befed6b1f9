#pragma once

#include <impulse/backend/cuda/intrinsics.h>
#include <impulse/backend/cuda/launch.h>
#include <impulse/backend/cuda/runtime.h>

// The header of the vendor's own algorithm for a primitive. Each is slow to compile, so only its primitive includes it.
#define IMPULSE_VENDOR_LIBRARY(primitive) <impulse/backend/cuda/library/primitive.h>
