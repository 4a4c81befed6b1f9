// Writes to memory that holds no objects yet.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/detail/plain_bytes.h>
#include <impulse/runtime/call.h>

#include <new>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class T>
struct construct_from {
  IMPULSE_EITHER_SIDE
  template <class Source>
  IMPULSE_HOST_DEVICE void operator()(T& place, Source&& source) const {
    ::new (static_cast<void*>(__builtin_addressof(place))) T(portable::forward<Source>(source));
  }
};

/// Whether assigning to an output does all that constructing its elements would, or all that can be done.
template <class Output>
concept assignment_constructs =
    !std::is_lvalue_reference_v<iterator_reference_t<resolved_t<Output>>> || assignable_when_raw<element_t<Output>>;

IMPULSE_EITHER_SIDE
template <class Policy, class Context, class Count, class Output, class Input>
IMPULSE_HOST_DEVICE void construct_each(Context& context, const Count& count, const Output& output,
                                        const Input& input) {
  if constexpr (assignment_constructs<Output>) {
    primitive::transform<Policy::threads_per_block>(context, count, identity<>{}, output, input);
  } else {
    primitive::transform<Policy::threads_per_block>(context, count, construct_from<element_t<Output>>{}, none{}, output,
                                                    input);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
