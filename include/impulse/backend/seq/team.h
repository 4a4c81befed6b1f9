// The threads of a host sort. They are a run-time argument, so that `host` and the CPU back end share one sort.
#pragma once

#include <impulse/detail/config.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Refers to a callable that takes the number of a part of some work.
class part_function {
 public:
  template <class Function>
  part_function(const Function& function)  // NOLINT(google-explicit-constructor): stands in for the callable
      : function_(&function),
        call_([](const void* self, index part) { (*static_cast<const Function*>(self))(part); }) {}

  void operator()(index part) const { call_(function_, part); }

 private:
  const void* function_;
  void (*call_)(const void*, index);
};

/// By default, the calling thread alone.
struct team {
  /// The most parts that a sort cuts one pass into, which bounds its tables.
  static constexpr index most_parts = 256;
  /// A part of fewer rows is done before another thread has woken.
  static constexpr index least_rows = index{1} << 13;

  index size = 1;
  /// Calls the function once for each part, in any order, and returns when all are done.
  void (*run)(index parts, part_function function) = [](index parts, part_function function) {
    for (index part = 0; part < parts; ++part) function(part);
  };

  /// Several parts a thread, so that a slow thread holds up little.
  [[nodiscard]] index parts_for(index count) const {
    return size == 1 ? 1 : larger<index>(1, lesser(lesser(4 * size, most_parts), count / least_rows));
  }
};

/// Where a part starts when `count` items are cut evenly.
inline index part_start(index count, index parts, index part) {
  return count / parts * part + lesser(part, count % parts);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
