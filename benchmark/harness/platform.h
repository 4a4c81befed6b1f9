// The machine under test, reached without Impulse, so that a fault in Impulse cannot hide itself. `gpu.cu` and
// `cpu.cpp` each define these functions. "Device" memory is the GPU's, or on the CPU ordinary memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#if defined(__CUDACC__) || defined(__HIP__)
#define BENCH_HOST_DEVICE __attribute__((host)) __attribute__((device))
#else
#define BENCH_HOST_DEVICE
#endif

namespace bench {

using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using f32 = float;
using f64 = double;
using index = std::ptrdiff_t;

/// How generated values are distributed. The first eight are the sort matrix's; shapes.h defines them all.
enum class shape {
  uniform,
  normal,
  narrow,
  zipf,
  sixteen_values,
  and_of_three,
  sorted,
  nearly_sorted,
  summable,
  runs,
  sixteen_bits,
  rising,
  permutation,
};

namespace platform {

enum class kind { cpu, cuda, hip };

extern const kind backend;

std::string hardware();
std::string compiler();

void* allocate(std::size_t bytes);
void release(void* memory) noexcept;

/// Waits for everything on the device.
void synchronize();

/// Either side may be on the host.
void copy(void* to, const void* from, std::size_t bytes);
void set(void* to, u8 byte, std::size_t bytes);

template <class T>
void generate(T* to, index count, shape distribution, u64 seed);

/// A hash of the words and their positions.
u64 digest(const u64* words, index count);

}  // namespace platform
}  // namespace bench
