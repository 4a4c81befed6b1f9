/// @file
/// `cuda::par` and its kin, under nvcc.
#pragma once

#include <impulse/detail/gpu_system.h>
