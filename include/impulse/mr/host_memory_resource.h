/// @file
/// Host memory as a resource.
#pragma once

#include <impulse/detail/basic_pointer.h>
#include <impulse/mr/fancy_pointer_resource.h>
#include <impulse/mr/new.h>

namespace impulse::inline IMPULSE_BUILD {

/// The heap, as `cpp::pointer<void>`.
using host_memory_resource = mr::fancy_pointer_resource<mr::new_delete_resource, detail::host_ptr<void>>;

}  // namespace impulse::inline IMPULSE_BUILD
