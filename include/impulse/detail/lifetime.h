// Makes and ends elements in any kind of memory, as an allocator says. Each function has finished when it returns.
#pragma once

#include <impulse/detail/device_access.h>
#include <impulse/detail/plain_bytes.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/runtime/transfer.h>

#include <cstring>
#include <memory>
#include <new>

namespace impulse::inline IMPULSE_BUILD::detail {

/// As a source of elements, gives each no argument.
struct value_initialised {};

template <class Allocator, class T, class... Arguments>
concept has_construct =
    requires(Allocator& allocator, T* slot, const Arguments&... arguments) { allocator.construct(slot, arguments...); };

template <class Allocator, class T>
concept has_destroy = requires(Allocator& allocator, T* element) { allocator.destroy(element); };

template <class Allocator, class T>
concept copied_as_bytes = plain_bytes<T> && !has_construct<Allocator, T, T>;

template <class... Iterators>
concept on_gpu = !default_runtime::is_host && reaches_device<Iterators...>;

/// A kernel's view of an allocator. Users' allocators can often be copied on the host alone, so it holds the bytes.
template <class Allocator>
class allocator_bytes {
 public:
  explicit allocator_bytes(const Allocator& allocator) {
    if (!std::is_empty_v<Allocator>) std::memcpy(bytes_, static_cast<const void*>(&allocator), sizeof(Allocator));
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE Allocator& get() const { return *reinterpret_cast<Allocator*>(bytes_); }

 private:
  alignas(Allocator) mutable unsigned char bytes_[sizeof(Allocator)] = {};
};

template <class Allocator>
struct construct_in_kernel {
  allocator_bytes<Allocator> allocator;

  template <class T, class... Arguments>
  IMPULSE_HOST_DEVICE void operator()(T& slot, const Arguments&... arguments) const {
    if constexpr (has_construct<Allocator, T, Arguments...>) {
      allocator.get().construct(&slot, arguments...);
    } else {
      ::new (static_cast<void*>(&slot)) T(arguments...);
    }
  }
};

template <class Allocator>
struct destroy_in_kernel {
  allocator_bytes<Allocator> allocator;

  template <class T>
  IMPULSE_HOST_DEVICE void operator()(T& element) const {
    if constexpr (has_destroy<Allocator, T>) {
      allocator.get().destroy(&element);
    } else {
      element.~T();
    }
  }
};

/// `function(elements[i], sources[i]...)` in a kernel.
template <class Function, class T, class... Sources>
void visit_on_gpu(const char* name, const Function& function, T* elements, index count, const Sources&... sources) {
  detail::call_from_host(name, detail::shared_policy(), [&](context<default_runtime>& queued) {
    primitive::transform<0>(queued, count, function, none{}, elements, sources...);
  });
}

/// On the calling thread and in order, so that a constructor which throws leaves no element behind.
template <class Allocator, class T, class... Sources>
void construct_here(Allocator& allocator, T* slots, index count, const Sources&... sources) {
  index made = 0;
  try {
    for (; made < count; ++made) std::allocator_traits<Allocator>::construct(allocator, slots + made, sources[made]...);
  } catch (...) {
    while (made > 0) std::allocator_traits<Allocator>::destroy(allocator, slots + --made);
    throw;
  }
}

/// Host elements reach a kernel's constructors as bytes.
template <class Allocator, class T, class Source>
void construct_on_gpu_from_host(const char* name, const Allocator& allocator, T* slots, index count,
                                const Source& source) {
  using value = iterator_value_t<Source>;
  if constexpr (contiguous<Source>) {
    detail::call_from_host(name, detail::shared_policy(), [&](context<default_runtime>& queued) {
      value* const staged = queued.template scratch<value>(count);
      detail::copy_items(queued, staged, detail::unwrap(source), count);
      primitive::transform<0>(queued, count, construct_in_kernel<Allocator>{allocator_bytes(allocator)}, none{}, slots,
                              staged);
    });
  } else {
    host_elements<value> gathered;
    for (index i = 0; i < count; ++i) gathered.push_back(source[i]);
    detail::construct_on_gpu_from_host(name, allocator, slots, count, gathered.begin());
  }
}

/// Makes `size` elements from those of a random-access iterator.
template <class Allocator, class Pointer, class Source>
void construct_n(const char* name, [[maybe_unused]] Allocator& allocator, Pointer at, std::size_t size,
                 const Source& source) {
  if (size == 0) return;
  using T = iterator_value_t<Pointer>;
  const auto count = static_cast<index>(size);
  if constexpr (copied_as_bytes<Allocator, T> && assignable_when_raw<T> && reaches_device<Pointer, Source>) {
    detail::transfer(name, detail::shared_policy(), source, source + count, at);
  } else if constexpr (copied_as_bytes<Allocator, T> && !reaches_device<Pointer, Source>) {
    std::uninitialized_copy_n(source, count, detail::unwrap(at));
  } else if constexpr (on_gpu<Pointer> && space_of<Source> == space::host) {
    detail::construct_on_gpu_from_host(name, allocator, detail::unwrap(at), count, source);
  } else if constexpr (on_gpu<Pointer>) {
    detail::visit_on_gpu(name, construct_in_kernel<Allocator>{allocator_bytes(allocator)}, detail::unwrap(at), count,
                         source);
  } else if constexpr (on_gpu<Source>) {
    using value = iterator_value_t<Source>;
    const memory_block staged = acquire<cpu::runtime>(unordered_resource<cpu::runtime>{}, {}, size * sizeof(value));
    auto* const values = static_cast<value*>(staged.data());
    if constexpr (contiguous<Source>) {
      detail::copy_in_order(name, values, detail::unwrap(source), size * sizeof(value));
    } else {
      detail::transfer(name, detail::shared_policy(), source, source + count, values);
    }
    detail::construct_here(allocator, detail::unwrap(at), count, values);
  } else {
    if (reaches_device<Pointer, Source>) detail::wait_for_shared_work(name);
    detail::construct_here(allocator, detail::unwrap(at), count, detail::unwrap(source));
  }
}

template <class Allocator, class Pointer>
void construct_n(const char* name, Allocator& allocator, Pointer at, std::size_t size, value_initialised /*unused*/) {
  if (size == 0) return;
  using T = iterator_value_t<Pointer>;
  if constexpr (plain_bytes<T> && !has_construct<Allocator, T>) {
    std::allocator<T> unhooked;
    detail::construct_n(name, unhooked, at, size, constant_iterator<T>(T()));
  } else if constexpr (on_gpu<Pointer>) {
    detail::visit_on_gpu(name, construct_in_kernel<Allocator>{allocator_bytes(allocator)}, detail::unwrap(at),
                         static_cast<index>(size));
  } else {
    if (reaches_device<Pointer>) detail::wait_for_shared_work(name);
    detail::construct_here(allocator, detail::unwrap(at), static_cast<index>(size));
  }
}

/// Ends `size` elements, once all queued work has finished with them.
template <class Allocator, class Pointer>
void destroy_n([[maybe_unused]] const char* name, [[maybe_unused]] Allocator& allocator, [[maybe_unused]] Pointer at,
               [[maybe_unused]] std::size_t size) noexcept {
  using T = iterator_value_t<Pointer>;
  if constexpr (!std::is_trivially_destructible_v<T> || has_destroy<Allocator, T>) {
    if (size == 0) return;
    if (reaches_device<Pointer> && !default_runtime::in_task()) default_runtime::synchronize_device();
    if constexpr (on_gpu<Pointer>) {
      detail::clean_up<default_runtime>([&] {
        detail::visit_on_gpu(name, destroy_in_kernel<Allocator>{allocator_bytes(allocator)}, detail::unwrap(at),
                             static_cast<index>(size));
      });
    } else {
      for (std::size_t i = 0; i < size; ++i)
        std::allocator_traits<Allocator>::destroy(allocator, detail::unwrap(at) + i);
    }
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
