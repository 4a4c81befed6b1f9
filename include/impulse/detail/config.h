// Vendor selection and the host/device annotations: the library's only macros.
#pragma once

#include <impulse/detail/system_macros.h>

#include <cstddef>

// IMPULSE_VENDOR_HEADER names the GPU vendor's header (see backend/gpu/vendor.h). It follows the compiler, unless the
// build brings a vendor of its own, as the tests do.
#if defined(IMPULSE_VENDOR_HEADER)
#define IMPULSE_VENDOR_TAG custom
#elif defined(__HIP__)
#include <hip/hip_runtime.h>
#define IMPULSE_HIP 1
#define IMPULSE_VENDOR_HEADER <impulse/backend/hip/vendor.h>
#define IMPULSE_VENDOR_TAG hip
#elif defined(__CUDACC__)
#define IMPULSE_CUDA 1
#define IMPULSE_VENDOR_HEADER <impulse/backend/cuda/vendor.h>
#define IMPULSE_VENDOR_TAG IMPULSE_JOIN(cuda, __CUDA_ARCH_LIST__)
#else
#define IMPULSE_VENDOR_TAG cpu
#endif

#if defined(IMPULSE_VENDOR_HEADER)
#define IMPULSE_GPU 1
#endif

#if defined(IMPULSE_USE_TBB)
#define IMPULSE_THREADS_TAG tbb
#else
#define IMPULSE_THREADS_TAG serial
#endif

#if defined(IMPULSE_USE_HIGHWAY)
#define IMPULSE_VECTORS_TAG highway
#else
#define IMPULSE_VECTORS_TAG scalar
#endif

// Joins up to sixteen tokens with underscores.
#define IMPULSE_JOIN(...) IMPULSE_JOIN_PADDED(__VA_ARGS__, , , , , , , , , , , , , , , , )
#define IMPULSE_JOIN_PADDED(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
  a##_##b##c##d##e##f##g##h##i##j##k##l##m##n##o##p

// The inline namespace of everything that depends on how a file was built, so that unlike builds link together.
#define IMPULSE_BUILD IMPULSE_BUILD_NAMED(IMPULSE_VENDOR_TAG, IMPULSE_THREADS_TAG, IMPULSE_VECTORS_TAG)
#define IMPULSE_BUILD_NAMED(vendor, threads, vectors) IMPULSE_BUILD_PASTED(vendor, threads, vectors)
#define IMPULSE_BUILD_PASTED(vendor, threads, vectors) on_##vendor##_##threads##_##vectors

#if defined(IMPULSE_CUDA) || defined(IMPULSE_HIP)
#define IMPULSE_HOST_DEVICE __host__ __device__
#define IMPULSE_DEVICE __device__ __forceinline__
#else
#define IMPULSE_HOST_DEVICE
#define IMPULSE_DEVICE inline
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define IMPULSE_DEVICE_PASS 1
#define IMPULSE_UNROLL _Pragma("unroll")
#define IMPULSE_NO_UNROLL _Pragma("unroll 1")
#else
#define IMPULSE_UNROLL
#define IMPULSE_NO_UNROLL
#endif

// g++ unrolls no loop of unknown length by itself, as clang does.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__NVCC__)
#define IMPULSE_UNROLL_ON_HOST _Pragma("GCC unroll 4")
#else
#define IMPULSE_UNROLL_ON_HOST
#endif

// Goes before the whole declaration of a host/device template whose arguments may work on one side only, such as a
// std::vector iterator or a __device__ lambda. It does not reach into lambdas.
#if defined(__NVCC__)
#define IMPULSE_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define IMPULSE_EITHER_SIDE
#endif

// A constant object that device code may name too.
#if defined(__CUDA_ARCH__)
#define IMPULSE_CONSTANT static constexpr __device__
#else
#define IMPULSE_CONSTANT inline constexpr
#endif

namespace impulse::inline IMPULSE_BUILD::detail {

/// Every size and position: signed and 64 bits wide.
using index = std::ptrdiff_t;
static_assert(sizeof(index) == 8, "Impulse needs a 64-bit target");

/// Stands in for an optional argument that was left out: the values of a sort, a stencil, the init of a scan.
struct none {};

template <class T>
IMPULSE_HOST_DEVICE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
IMPULSE_HOST_DEVICE constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

template <class T>
IMPULSE_HOST_DEVICE constexpr T divide_up(T amount, T unit) {
  return amount / unit + (amount % unit != 0 ? T{1} : T{0});
}

template <class T>
IMPULSE_HOST_DEVICE constexpr T round_up(T amount, T unit) {
  return divide_up(amount, unit) * unit;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
