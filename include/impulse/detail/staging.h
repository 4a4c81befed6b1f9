// For an algorithm that runs several primitives, and keeps what lies between them in scratch.
#pragma once

#include <impulse/backend/seq/host_sort.h>
#include <impulse/backend/seq/kernel_context.h>
#include <impulse/backend/transform.h>
#include <impulse/detail/adaptors.h>
#include <impulse/iterator/counting_iterator.h>

#include <memory>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail {
namespace seq {

/// The serial back end in host code, with scratch from the heap.
class heap_context : public context {
 public:
  template <class T>
  [[nodiscard]] T* scratch(index count) {
    auto memory = std::make_shared<decltype(seq::allocate_column<T>(count))>(seq::allocate_column<T>(count));
    held_.push_back(memory);
    return memory->get();
  }

 private:
  std::vector<std::shared_ptr<void>> held_;
};

}  // namespace seq

/// Device code cannot allocate, so an algorithm needs another way there.
template <class Context>
concept has_scratch = !std::same_as<Context, seq::kernel_context>;

/// A context with a `scratch` member, for the same back end.
template <has_scratch Context>
decltype(auto) with_scratch([[maybe_unused]] Context& context) {
  if constexpr (serial<Context>) {
    return seq::heap_context{};
  } else {
    return (context);
  }
}

/// An input of `primitive::transform` that hands every element the same argument, which may be late.
IMPULSE_EITHER_SIDE
template <class Context, class Argument>
IMPULSE_HOST_DEVICE auto for_every_element(const Context& /*unused*/, const Argument& argument) {
  if constexpr (serial<Context> && has_scratch<Context>) {
    return repeating{}(argument);  // the host reaches device memory only through its proxies
  } else if constexpr (late<Argument>) {
    return detail::compose<repeating>(argument);
  } else {
    return repeating{}(detail::unwrap(argument));
  }
}

/// `function(i, arguments...)` for each `i` below `count`, in any order. The arguments may be late.
template <class Context, class Count, class Function, class... Arguments>
void for_each_index(Context& context, const Count& count, const Function& function, const Arguments&... arguments) {
  primitive::transform<0>(context, count, function, none{}, counting_iterator<index>(0),
                          detail::for_every_element(context, arguments)...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
