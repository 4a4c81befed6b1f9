/// @file
/// `hip::memory_resource` and its universal kin, under hipcc.
#pragma once

#include <impulse/detail/gpu_system.h>
