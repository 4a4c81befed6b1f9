/// @file
/// The error codes of HIP, under hipcc.
#pragma once

#include <impulse/backend/default.h>
#include <impulse/system_error.h>

#if defined(IMPULSE_HIP)
namespace impulse::inline IMPULSE_BUILD {

/// The category of the `system_error`s that HIP causes. A code's value is its `hipError_t`.
inline const error_category& hip_category() noexcept { return any_build::hip_errors(); }

namespace hip::errc {

/// Codes to compare `system_error::code()` with. For any other, compare its `value()` with HIP's own name.
enum errc_t {
  success = hipSuccess,
  assert_triggered = hipErrorAssert,
  attempted_operation_not_supported = hipErrorNotSupported,
  hip_runtime_unloading = hipErrorDeinitialized,
  ecc_uncorrectable = hipErrorECCNotCorrectable,
  initialization_error = hipErrorInitializationError,
  insufficient_driver = hipErrorInsufficientDriver,
  invalid_configuration = hipErrorInvalidConfiguration,
  invalid_device = hipErrorInvalidDevice,
  invalid_device_function = hipErrorInvalidDeviceFunction,
  invalid_kernel_image = hipErrorInvalidImage,
  invalid_memcpy_direction = hipErrorInvalidMemcpyDirection,
  invalid_resource_handle = hipErrorInvalidResourceHandle,
  invalid_value = hipErrorInvalidValue,
  launch_failure = hipErrorLaunchFailure,
  launch_out_of_resources = hipErrorLaunchOutOfResources,
  launch_timeout = hipErrorLaunchTimeOut,
  memory_allocation = hipErrorMemoryAllocation,
  no_device = hipErrorNoDevice,
  no_kernel_image_for_device = hipErrorNoBinaryForGpu,
  not_ready = hipErrorNotReady,
  unknown = hipErrorUnknown,
};

/// The code in its category.
inline error_code make_error_code(errc_t code) noexcept { return {code, hip_category()}; }

}  // namespace hip::errc

using hip::errc::make_error_code;

namespace system {
namespace hip = impulse::hip;
using impulse::hip_category, impulse::make_error_code;
}  // namespace system

}  // namespace impulse::inline IMPULSE_BUILD

template <>
struct std::is_error_code_enum<impulse::hip::errc::errc_t> : std::true_type {};
#endif
