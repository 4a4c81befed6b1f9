/// @file
/// `hip::vector` and its universal kin, under hipcc.
#pragma once

#include <impulse/detail/gpu_system.h>
