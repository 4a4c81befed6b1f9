// A GPU vendor made of the CPU, so that the kernels of backend/gpu/ run wherever the tests do. It proves their logic,
// never their speed or their memory ordering. settings.h lists what the environment can change about it.
#pragma once

#include <simulated/intrinsics.h>
#include <simulated/launch.h>
#include <simulated/runtime.h>

// No compiler pass tells a kernel's code from the host's here: `in_kernel()` does.
#define IMPULSE_KERNELS_ON_HOST 1

#define IMPULSE_VENDOR_LIBRARY(primitive) <simulated/library.h>
