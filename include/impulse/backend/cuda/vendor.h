#pragma once

#include <impulse/backend/cuda/inspect.h>
#include <impulse/backend/cuda/intrinsics.h>
#include <impulse/backend/cuda/launch.h>
#include <impulse/backend/cuda/runtime.h>

// The header of the vendor's own algorithm for a primitive. Each is slow to compile, so only its primitive includes it.
#define IMPULSE_VENDOR_LIBRARY(primitive) <impulse/backend/cuda/library/primitive.h>

// Impulse's own kernels were measured against CUB on sm_90, and a build for that alone leaves out what they replace.
#define IMPULSE_MEASURED_900 1
#if IMPULSE_JOIN(IMPULSE_MEASURED, __CUDA_ARCH_LIST__)
#define IMPULSE_MEASURED_DEVICES_ONLY 1
#endif
