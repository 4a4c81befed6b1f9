// The macros that programs written for Thrust expect of any of its headers. The library itself reads none of them.
#pragma once

// Thrust brings libcu++ under any compiler, so a program that has it on its path may use it without including it.
#if __has_include(<cuda/version>) && !defined(__HIP__)
#include <cuda/version>
#endif

// A program for a GPU compiles for the CPU as it is. CUDA's and HIP's own headers accept these definitions.
#if !defined(__CUDACC__) && !defined(__HIP__)
#if !defined(__host__)
#define __host__
#endif
#if !defined(__device__)
#define __device__
#endif
#endif

#define IMPULSE_HOST_SYSTEM_CPP 1
#define IMPULSE_HOST_SYSTEM_OMP 2
#define IMPULSE_HOST_SYSTEM_TBB 3

#define IMPULSE_DEVICE_SYSTEM_CUDA 1
#define IMPULSE_DEVICE_SYSTEM_OMP 2
#define IMPULSE_DEVICE_SYSTEM_TBB 3
#define IMPULSE_DEVICE_SYSTEM_CPP 4
#define IMPULSE_DEVICE_SYSTEM_HIP 5

// These two report the back end, and cannot choose it. A build that still sets them is left to its own values.
#if !defined(IMPULSE_HOST_SYSTEM)
#define IMPULSE_HOST_SYSTEM IMPULSE_HOST_SYSTEM_CPP
#endif

#if !defined(IMPULSE_DEVICE_SYSTEM)
#if defined(__HIP__)
#define IMPULSE_DEVICE_SYSTEM IMPULSE_DEVICE_SYSTEM_HIP
#elif defined(__CUDACC__)
#define IMPULSE_DEVICE_SYSTEM IMPULSE_DEVICE_SYSTEM_CUDA
#elif defined(IMPULSE_USE_TBB)
#define IMPULSE_DEVICE_SYSTEM IMPULSE_DEVICE_SYSTEM_TBB
#else
#define IMPULSE_DEVICE_SYSTEM IMPULSE_DEVICE_SYSTEM_CPP
#endif
#endif

#if __cplusplus > 202002L
#define IMPULSE_CPP_DIALECT 2023
#else
#define IMPULSE_CPP_DIALECT 2020
#endif
