#include <simulated/fiber.h>

#include <sanitizer/common_interface_defs.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>

#if !defined(__x86_64__) || !defined(__ELF__)
#error "The simulated vendor switches stacks by the x86-64 System V convention"
#endif

// Weak, so that this file serves instrumented kernels whether or not it is instrumented itself.
#pragma weak __sanitizer_start_switch_fiber
#pragma weak __sanitizer_finish_switch_fiber

// Saves the registers that a callee must keep, and resumes `next` from its own. There `previous` is the result, and a
// fiber that has not begun finds `next` and `previous` as its arguments. swapcontext would make two system calls.
extern "C" simulated::fiber* simulated_switch(simulated::fiber* next, simulated::fiber* previous, void** save,
                                              void* restore);
asm(R"(
  .pushsection .text
  .p2align 4
  .type simulated_switch, @function
simulated_switch:
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .endr
  mov %rsp, (%rdx)
  mov %rcx, %rsp
  .irp register, r15, r14, r13, r12, rbx, rbp
  pop %\register
  .endr
  mov %rsi, %rax
  ret
  .size simulated_switch, . - simulated_switch
  .popsection
)");

namespace simulated {
namespace {

constexpr std::size_t stack_bytes = std::size_t{256} * 1024;  // of addresses: only the pages in use cost memory
constexpr std::size_t guard_bytes = std::size_t{68} * 1024;   // an odd count of pages spreads the stacks over the TLB
constexpr int saved_registers = 6;

/// Stacks that all began at one offset in their pages would compete for the same few sets of the cache.
std::size_t next_stagger() {
  static std::size_t stacks = 0;
  return stacks++ % 16 * 256;
}

}  // namespace

fiber::fiber() = default;

fiber::fiber(void (*entry)()) : entry_(entry), bytes_(stack_bytes) {
  void* const mapping =
      mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (mapping == MAP_FAILED || mprotect(mapping, guard_bytes, PROT_NONE) != 0) {
    throw std::system_error(errno, std::generic_category(), "no stack for one more simulated thread");
  }
  std::byte* const bottom = static_cast<std::byte*>(mapping) + guard_bytes;
  bottom_ = bottom;

  auto* top = reinterpret_cast<void**>(bottom + stack_bytes - next_stagger());
  *--top = nullptr;  // the return address of `begin`, which aligns its frame and ends a backtrace
  *--top = reinterpret_cast<void*>(&begin);
  stack_pointer_ = top - saved_registers;
}

void fiber::switch_to(fiber& next) {
  if (__sanitizer_start_switch_fiber != nullptr)
    __sanitizer_start_switch_fiber(&fake_stack_, next.bottom_, next.bytes_);
  arrive_from(*simulated_switch(&next, this, &stack_pointer_, next.stack_pointer_));
}

void fiber::begin(fiber* self, fiber* previous) {
  self->arrive_from(*previous);
  self->entry_();
}

void fiber::arrive_from(fiber& previous) {
  if (__sanitizer_finish_switch_fiber == nullptr) return;
  __sanitizer_finish_switch_fiber(fake_stack_, &previous.bottom_, &previous.bytes_);
}

}  // namespace simulated
