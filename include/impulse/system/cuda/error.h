/// @file
/// The error codes of CUDA, under nvcc.
#pragma once

#include <impulse/backend/default.h>
#include <impulse/system_error.h>

#if defined(IMPULSE_CUDA)
namespace impulse::inline IMPULSE_BUILD {

/// The category of the `system_error`s that CUDA causes. A code's value is its `cudaError_t`.
inline const error_category& cuda_category() noexcept { return any_build::cuda_errors(); }

namespace cuda::errc {

/// Codes to compare `system_error::code()` with. For any other, compare its `value()` with CUDA's own name.
enum errc_t {
  success = cudaSuccess,
  assert_triggered = cudaErrorAssert,
  attempted_operation_not_permitted = cudaErrorNotPermitted,
  attempted_operation_not_supported = cudaErrorNotSupported,
  cuda_runtime_unloading = cudaErrorCudartUnloading,
  devices_unavailable = cudaErrorDevicesUnavailable,
  ecc_uncorrectable = cudaErrorECCUncorrectable,
  initialization_error = cudaErrorInitializationError,
  insufficient_driver = cudaErrorInsufficientDriver,
  invalid_configuration = cudaErrorInvalidConfiguration,
  invalid_device = cudaErrorInvalidDevice,
  invalid_device_function = cudaErrorInvalidDeviceFunction,
  invalid_kernel_image = cudaErrorInvalidKernelImage,
  invalid_memcpy_direction = cudaErrorInvalidMemcpyDirection,
  invalid_resource_handle = cudaErrorInvalidResourceHandle,
  invalid_value = cudaErrorInvalidValue,
  launch_failure = cudaErrorLaunchFailure,
  launch_out_of_resources = cudaErrorLaunchOutOfResources,
  launch_timeout = cudaErrorLaunchTimeout,
  memory_allocation = cudaErrorMemoryAllocation,
  no_device = cudaErrorNoDevice,
  no_kernel_image_for_device = cudaErrorNoKernelImageForDevice,
  not_ready = cudaErrorNotReady,
  unknown = cudaErrorUnknown,
};

/// The code in its category.
inline error_code make_error_code(errc_t code) noexcept { return {code, cuda_category()}; }

}  // namespace cuda::errc

using cuda::errc::make_error_code;

namespace system {
namespace cuda = impulse::cuda;
using impulse::cuda_category, impulse::make_error_code;
}  // namespace system

}  // namespace impulse::inline IMPULSE_BUILD

template <>
struct std::is_error_code_enum<impulse::cuda::errc::errc_t> : std::true_type {};
#endif
