/// @file
/// `cuda::allocator`, `cuda::malloc` and `cuda::free`, under nvcc.
#pragma once

#include <impulse/detail/gpu_system.h>
