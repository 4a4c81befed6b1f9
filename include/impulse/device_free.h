/// @file
/// Frees raw device memory.
#pragma once

#include <impulse/mr/device_memory_resource.h>

namespace impulse::inline IMPULSE_BUILD {

/// Frees what `device_malloc` returned, once the device has finished its queued work. A null pointer is ignored.
inline void device_free(device_ptr<void> block) noexcept {
  if (block) device_memory_resource().deallocate(block, 0);
}

}  // namespace impulse::inline IMPULSE_BUILD
