/// @file
/// `cuda::vector` and its universal kin, under nvcc.
#pragma once

#include <impulse/detail/gpu_system.h>
