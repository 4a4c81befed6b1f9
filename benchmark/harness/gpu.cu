// platform.h on an NVIDIA or AMD GPU.
#include <harness/gpu.h>
#include <harness/shapes.h>

#include <algorithm>
#include <memory>

namespace bench {
namespace {

#if defined(__HIP__)
using device_properties = hipDeviceProp_t;
#else
using device_properties = cudaDeviceProp;
#endif

using atomic_word = unsigned long long;

constexpr index threads = 256;

unsigned blocks_for(index count) { return static_cast<unsigned>(std::min<index>(count / threads + 1, 2048)); }

__device__ index first_position() { return blockIdx.x * threads + threadIdx.x; }
__device__ index stride() { return gridDim.x * threads; }

template <class T>
__global__ void generate_elements(T* to, index count, shape distribution, u64 seed) {
  for (index i = first_position(); i < count; i += stride()) to[i] = element<T>(distribution, seed, i, count);
}

__global__ void add_digest(const u64* words, index count, atomic_word* total) {
  __shared__ u64 sums[threads];
  u64 sum = 0;
  for (index i = first_position(); i < count; i += stride()) sum += digest_term(words[i], i);
  sums[threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (index i = 1; i < threads; ++i) sum += sums[i];
  atomicAdd(total, atomic_word{sum});
}

}  // namespace

BENCH_GPU(Stream_t) gpu::stream() {
  static const auto destroy = [](auto handle) { static_cast<void>(BENCH_GPU(StreamDestroy)(handle)); };
  static const auto owner = [] {
    BENCH_GPU(MemPool_t) pool{};
    u64 keep = ~u64{0};
    check(BENCH_GPU(DeviceGetDefaultMemPool)(&pool, 0));
    check(BENCH_GPU(MemPoolSetAttribute)(pool, BENCH_GPU(MemPoolAttrReleaseThreshold), &keep));
    BENCH_GPU(Stream_t) created{};
    check(BENCH_GPU(StreamCreate)(&created));
    return std::shared_ptr<std::remove_pointer_t<decltype(created)>>(created, destroy);
  }();
  return owner.get();
}

namespace platform {

#if defined(__HIP__)
const kind backend = kind::hip;
std::string compiler() { return "hipcc, " __VERSION__; }
#else
const kind backend = kind::cuda;
std::string compiler() {
  return "nvcc " + std::to_string(__CUDACC_VER_MAJOR__) + "." + std::to_string(__CUDACC_VER_MINOR__);
}
#endif

std::string hardware() {
  device_properties device{};
  int driver = 0;
  gpu::check(BENCH_GPU(GetDeviceProperties)(&device, 0));
  gpu::check(BENCH_GPU(DriverGetVersion)(&driver));
  return std::string(device.name) + ", " + std::to_string(device.multiProcessorCount) + " multiprocessors, " +
         std::to_string(device.totalGlobalMem >> 20) + " MiB, driver API " + std::to_string(driver);
}

void* allocate(std::size_t bytes) {
  void* memory = nullptr;
  const auto status = BENCH_GPU(Malloc)(&memory, bytes);
  // Left pending, this failure would be blamed on the rows that follow.
  static_cast<void>(BENCH_GPU(GetLastError)());
  gpu::check(status);
  return memory;
}

void release(void* memory) noexcept { static_cast<void>(BENCH_GPU(Free)(memory)); }
void synchronize() { gpu::check(BENCH_GPU(DeviceSynchronize)()); }

void copy(void* to, const void* from, std::size_t bytes) {
  gpu::check(BENCH_GPU(Memcpy)(to, from, bytes, BENCH_GPU(MemcpyDefault)));
}

void set(void* to, u8 byte, std::size_t bytes) { gpu::check(BENCH_GPU(Memset)(to, byte, bytes)); }

template <class T>
void generate(T* to, index count, shape distribution, u64 seed) {
  generate_elements<<<blocks_for(count), threads>>>(to, count, distribution, seed);
  gpu::check(BENCH_GPU(GetLastError)());
}

template void generate(u8*, index, shape, u64);
template void generate(u32*, index, shape, u64);
template void generate(u64*, index, shape, u64);
template void generate(f32*, index, shape, u64);
template void generate(f64*, index, shape, u64);

u64 digest(const u64* words, index count) {
  static const std::unique_ptr<void, void (*)(void*)> total(allocate(sizeof(u64)), release);
  set(total.get(), 0, sizeof(u64));
  add_digest<<<blocks_for(count), threads>>>(words, count, static_cast<atomic_word*>(total.get()));
  gpu::check(BENCH_GPU(GetLastError)());
  u64 sum = 0;
  copy(&sum, total.get(), sizeof(u64));
  return sum;
}

}  // namespace platform
}  // namespace bench
