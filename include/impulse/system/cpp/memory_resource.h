/// @file
/// `cpp::memory_resource`.
#pragma once

#include <impulse/system/cpp/memory.h>
