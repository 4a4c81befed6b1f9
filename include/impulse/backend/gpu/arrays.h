// The arrays behind a range. A kernel that knows them to be aligned reads several neighbouring elements in one access.
#pragma once

#include <impulse/backend/gpu/tuning.h>
#include <impulse/detail/portable.h>
#include <impulse/iterator/iterator_traits.h>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace impulse::inline IMPULSE_BUILD {

template <class IteratorTuple>
class zip_iterator;

namespace detail::gpu {

/// The bytes of memory behind one element of a range, going by its value type.
template <class Iterator>
constexpr std::size_t stored_bytes() {
  if constexpr (space_of<Iterator> == space::neutral) {
    return 0;
  } else if constexpr (std::is_void_v<iterator_value_t<Iterator>>) {
    return 1;
  } else {
    return sizeof(iterator_value_t<Iterator>);
  }
}

/// A range that is a function of another, as a `transform_iterator` is.
template <class Iterator>
concept function_of_base = requires(const Iterator at) { Iterator(at.base(), at.functor()); };

/// This one is for a range that is computed, or that cannot be seen through.
template <class Iterator>
struct arrays_behind {
  /// The memory that is read for one element.
  static constexpr std::size_t bytes = stored_bytes<Iterator>();
  /// The size of the largest element of any of the arrays, or zero if there is none.
  static constexpr std::size_t widest = 0;
  /// Whether all of that memory is in arrays whose elements make up whole accesses.
  static constexpr bool joins = bytes == 0;

  /// Whether each array starts where `Width` of its elements can be read in the fewest accesses.
  template <int Width>
  IMPULSE_DEVICE static bool are_aligned(const Iterator& /*unused*/) {
    return true;
  }

  /// Tells the compiler what `are_aligned` found.
  template <int Width>
  IMPULSE_DEVICE static Iterator aligned(const Iterator& at) {
    return at;
  }
};

template <int Width, class Iterator>
IMPULSE_DEVICE bool is_aligned(const Iterator& at) {
  return arrays_behind<Iterator>::template are_aligned<Width>(at);
}

template <int Width, class Iterator>
IMPULSE_DEVICE Iterator assume_aligned(const Iterator& at) {
  return arrays_behind<Iterator>::template aligned<Width>(at);
}

template <class T>
struct arrays_behind<T*> {
  static constexpr std::size_t bytes = sizeof(T);
  static constexpr std::size_t widest = bytes;
  static constexpr bool joins = std::has_single_bit(bytes);

  /// The greatest power of two that divides the size of `Width` elements, up to a vector.
  template <int Width>
  static constexpr std::size_t access =
      lesser<std::size_t>(tuning::vector_bytes, std::size_t{1} << std::countr_zero(bytes * std::size_t{Width}));

  template <int Width>
  IMPULSE_DEVICE static bool are_aligned(T* at) {
    return access<Width> <= alignof(T) || reinterpret_cast<std::uintptr_t>(at) % access<Width> == 0;
  }

  template <int Width>
  IMPULSE_DEVICE static T* aligned(T* at) {
    if constexpr (access<Width> <= alignof(T)) {
      return at;
    } else {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): nvcc drops __builtin_assume_aligned on the way to most accesses
      return reinterpret_cast<T*>(reinterpret_cast<std::uintptr_t>(at) / access<Width> * access<Width>);
    }
  }
};

template <function_of_base Iterator>
struct arrays_behind<Iterator> : arrays_behind<std::decay_t<decltype(std::declval<Iterator>().base())>> {
  template <int Width>
  IMPULSE_DEVICE static bool are_aligned(const Iterator& at) {
    return gpu::is_aligned<Width>(at.base());
  }

  template <int Width>
  IMPULSE_DEVICE static Iterator aligned(const Iterator& at) {
    return Iterator(gpu::assume_aligned<Width>(at.base()), at.functor());
  }
};

template <class... Parts>
struct arrays_behind<zip_iterator<portable::tuple<Parts...>>> {
  using zip = zip_iterator<portable::tuple<Parts...>>;

  static constexpr std::size_t bytes = (arrays_behind<Parts>::bytes + ...);
  static constexpr std::size_t widest = std::max({arrays_behind<Parts>::widest...});
  static constexpr bool joins = (arrays_behind<Parts>::joins && ...);

  template <int Width>
  IMPULSE_DEVICE static bool are_aligned(const zip& at) {
    return portable::apply([](const Parts&... parts) { return (gpu::is_aligned<Width>(parts) && ...); },
                           at.get_iterator_tuple());
  }

  template <int Width>
  IMPULSE_DEVICE static zip aligned(const zip& at) {
    return portable::apply([](const Parts&... parts) { return zip(gpu::assume_aligned<Width>(parts)...); },
                           at.get_iterator_tuple());
  }
};

/// How many neighbouring elements of these ranges a thread should take, to read them in whole vectors.
template <class... Ranges>
inline constexpr int vector_width =
    (arrays_behind<Ranges>::joins && ...) && (arrays_behind<Ranges>::widest + ...) > 0
        ? tuning::clamp(tuning::vector_bytes / std::max({std::size_t{1}, arrays_behind<Ranges>::widest...}), 1, 16)
        : 1;

}  // namespace detail::gpu
}  // namespace impulse::inline IMPULSE_BUILD
