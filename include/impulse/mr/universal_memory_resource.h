/// @file
/// Managed and pinned memory as resources.
#pragma once

#include <impulse/mr/device_memory_resource.h>
