/// @file
/// `hip::par` and its kin, under hipcc.
#pragma once

#include <impulse/detail/gpu_system.h>
