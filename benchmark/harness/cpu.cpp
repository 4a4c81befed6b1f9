// platform.h on the CPU.
#include <harness/shapes.h>

#include <cstring>
#include <new>

namespace bench::platform {
namespace {

constexpr std::align_val_t cache_line{64};

}  // namespace

const kind backend = kind::cpu;

std::string compiler() {
#if defined(__clang__)
  return __VERSION__;
#else
  return "g++ " __VERSION__;
#endif
}

std::string hardware() { return "the CPU"; }

void* allocate(std::size_t bytes) { return ::operator new(bytes, cache_line); }
void release(void* memory) noexcept { ::operator delete(memory, cache_line); }
void synchronize() {}
void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
void set(void* to, u8 byte, std::size_t bytes) { std::memset(to, byte, bytes); }

template <class T>
void generate(T* to, index count, shape distribution, u64 seed) {
  for (index i = 0; i < count; ++i) to[i] = element<T>(distribution, seed, i, count);
}

template void generate(u8*, index, shape, u64);
template void generate(u32*, index, shape, u64);
template void generate(u64*, index, shape, u64);
template void generate(f32*, index, shape, u64);
template void generate(f64*, index, shape, u64);

u64 digest(const u64* words, index count) { return digest_on_host(words, count); }

}  // namespace bench::platform
