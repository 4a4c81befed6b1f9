/// @file
/// `hip::allocator`, `hip::malloc` and `hip::free`, under hipcc.
#pragma once

#include <impulse/detail/gpu_system.h>
