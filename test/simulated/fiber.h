// Stacks that take turns on one thread, at a few nanoseconds a turn.
#pragma once

#include <cstddef>

namespace simulated {

class fiber {
 public:
  /// Stands for the stack of the calling thread.
  fiber();

  /// A new stack, which calls `entry` when it is first switched to. It is never freed, and `entry` never returns.
  explicit fiber(void (*entry)());

  fiber(const fiber&) = delete;
  fiber& operator=(const fiber&) = delete;
  ~fiber() = default;

  /// Suspends this fiber, which must be the running one, until another switches back to it.
  void switch_to(fiber& next);

 private:
  static void begin(fiber* self, fiber* previous);
  void arrive_from(fiber& previous);

  void* stack_pointer_ = nullptr;
  void (*entry_)() = nullptr;

  // What AddressSanitizer needs in order to follow a switch.
  const void* bottom_ = nullptr;
  std::size_t bytes_ = 0;
  void* fake_stack_ = nullptr;
};

}  // namespace simulated
