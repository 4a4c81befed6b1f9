/// @file
/// Pointers and raw memory for generic code, which knows a policy or a system's tag but not where that runs.
#pragma once

#include <impulse/device_free.h>
#include <impulse/device_malloc.h>
#include <impulse/execution_policy.h>
#include <impulse/pair.h>

#include <cstdlib>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class System>
concept system_or_policy =
    execution_policy<System> || std::same_as<System, host_system_tag> || std::same_as<System, device_system_tag>;

template <class System>
concept device_system =
    std::same_as<System, device_system_tag> || std::same_as<typename System::runtime, default_runtime>;

}  // namespace detail

/// The pointer to the memory of a system's tag, or of a policy's type: a `cpp::pointer` on the host, and otherwise a
/// `device_ptr`, or a `universal_ptr` if `Reference` is `T&`.
template <class T, class System, class Reference = use_default>
using pointer = std::conditional_t<
    !detail::device_system<std::remove_cvref_t<System>>, detail::host_ptr<T>,
    std::conditional_t<std::is_reference_v<Reference> || std::is_void_v<Reference>, universal_ptr<T>, device_ptr<T>>>;

/// What a `Pointer` to `T` yields.
template <class T, class Pointer>
using reference = iterator_reference_t<typename std::pointer_traits<Pointer>::template rebind<T>>;

/// What `pointer<T, System>` yields.
template <class T, class System>
using tagged_reference = iterator_reference_t<pointer<T, System>>;

/// Room for `count` uninitialised elements where `system` runs, or for that many bytes if no type is named. Throws a
/// `std::bad_alloc` if there is none. In device code it takes from the kernel's heap, and is null if that has run out.
IMPULSE_EITHER_SIDE
template <class T = void, detail::system_or_policy System>
[[nodiscard]] IMPULSE_HOST_DEVICE pointer<T, System> malloc(const System& /*system*/, std::size_t count) {
  using unit = std::conditional_t<std::is_void_v<T>, std::byte, T>;
#if defined(IMPULSE_DEVICE_PASS)
  return pointer<T, System>(count > ~std::size_t{0} / sizeof(unit) ? nullptr : ::malloc(count * sizeof(unit)));
#else
  if constexpr (detail::device_system<System>) {
    const detail::named_call call("malloc");
    return impulse::device_malloc<T>(count);
  } else {
    const std::size_t alignment = detail::larger(alignof(unit), alignof(std::max_align_t));
    const std::size_t bytes = detail::round_up(detail::larger(detail::array_bytes<unit>(count), alignment), alignment);
    void* const block = std::aligned_alloc(alignment, bytes);
    if (block == nullptr) throw std::bad_alloc();
    return pointer<T, System>(block);
  }
#endif
}

/// Frees what `malloc` returned for the same system, on the same side. A null pointer is ignored.
IMPULSE_EITHER_SIDE
template <detail::system_or_policy System, class Pointer>
IMPULSE_HOST_DEVICE void free(const System& /*system*/, Pointer block) {
  void* const address = impulse::raw_pointer_cast(block);
#if !defined(IMPULSE_DEVICE_PASS)
  if (detail::device_system<System>) return impulse::device_free(device_ptr<void>(address));
#endif
  ::free(address);
}

/// `malloc`, as a pair of the pointer and the count. A `buffer` is quicker, frees itself and uses the policy's
/// resource.
IMPULSE_EITHER_SIDE
template <class T, detail::system_or_policy System>
[[nodiscard]] IMPULSE_HOST_DEVICE pair<pointer<T, System>, detail::index> get_temporary_buffer(const System& system,
                                                                                               detail::index count) {
  const pointer<T, System> block = impulse::malloc<T>(system, static_cast<std::size_t>(count));
  return {block, block ? count : 0};
}

/// Frees what `get_temporary_buffer` returned.
IMPULSE_EITHER_SIDE
template <detail::system_or_policy System, class Pointer>
IMPULSE_HOST_DEVICE void return_temporary_buffer(const System& system, Pointer block, detail::index /*count*/ = 0) {
  impulse::free(system, block);
}

}  // namespace impulse::inline IMPULSE_BUILD
