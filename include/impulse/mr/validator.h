/// @file
/// Checks that a type is a memory resource.
#pragma once

#include <impulse/mr/memory_resource.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::mr {

/// Deriving from it is a compile error unless `Resource` derives from `memory_resource`.
template <class Resource>
struct validator {
  static_assert(std::is_base_of_v<memory_resource<typename Resource::pointer>, Resource>,
                "a resource of impulse::mr must derive from mr::memory_resource");
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
