/// @file
/// A pointer to memory that both the host and the device can use.
#pragma once

#include <impulse/device_ptr.h>

namespace impulse::inline IMPULSE_BUILD {

/// Points to managed or pinned memory, and does not own it. An algorithm takes it for a `device_ptr`, to which it
/// converts. It yields plain references, which wait for nothing: synchronise before touching what queued work uses.
template <class T>
class universal_ptr
    : public detail::basic_pointer<universal_ptr, T, std::add_lvalue_reference_t<T>, detail::space::device> {
 public:
  using universal_ptr::basic_pointer::basic_pointer;
};

}  // namespace impulse::inline IMPULSE_BUILD
