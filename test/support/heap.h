// How much memory the process holds, for the tests that it stays flat.
#pragma once

#include <impulse/backend/default.h>

#include <malloc.h>

#include <cstddef>

// A sanitizer replaces `malloc`, whose own figures then stay at zero. This is null without one.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace support {

/// The bytes in use on the host's heap, without those that stand in for a simulated GPU's memory.
inline std::ptrdiff_t heap_in_use() {
  std::size_t bytes = __sanitizer_get_current_allocated_bytes != nullptr ? __sanitizer_get_current_allocated_bytes()
                                                                         : mallinfo2().uordblks + mallinfo2().hblkhd;
#if defined(IMPULSE_KERNELS_ON_HOST)
  const auto device = impulse::detail::vendor::device_memory();
  bytes -= device.total - device.free;
#endif
  return static_cast<std::ptrdiff_t>(bytes);
}

}  // namespace support
