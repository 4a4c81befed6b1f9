// A copy between any two ranges. Queued work cannot reach ordinary host memory or walk a list, so those sides are
// staged.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/detail/plain_bytes.h>
#include <impulse/runtime/call.h>

#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail {

/// A blocking policy on the stream that follows the default stream and every `impulse::stream`.
inline par_t shared_policy() { return par_t{}.on(default_runtime::shared_stream()); }

template <class Iterator>
concept contiguous = std::is_pointer_v<unwrapped_t<settled_t<Iterator>>>;

template <class From, class To>
concept same_bytes =
    contiguous<From> && contiguous<To> && std::same_as<element_t<From>, element_t<To>> && plain_bytes<element_t<From>>;

/// Both sides are within the reach of the policy's work.
IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Output>
IMPULSE_HOST_DEVICE auto copy_in_reach(const char* name, const Policy& policy, const First& first, const Last& last,
                                       const Output& output) {
  const auto body = [](auto& context, const auto& input, const auto& to) {
    primitive::transform<Policy::threads_per_block>(context, input.count, identity<>{}, to, input.first);
    return advanced{to, input.count};
  };
  return detail::call(name, policy, body, range{first, last}, output);
}

/// Whether an iterator is a plain pointer to ordinary host memory.
template <class Runtime, class Iterator>
bool is_pageable([[maybe_unused]] const Iterator& at) {
  if constexpr (!contiguous<Iterator> || space_of<Iterator> == space::device) {
    return false;
  } else if constexpr (is_deferred<Iterator>) {
    return detail::is_pageable<Runtime>(at.base());
  } else {
    return detail::unwrap(at) != nullptr && Runtime::is_pageable(detail::unwrap(at));  // an empty vector is neither
  }
}

/// Queues the GPU's own copy, which reaches any memory.
template <class Runtime, class T>
void copy_items(context<Runtime>& queued, T* to, const T* from, index count) {
  if (queued.measuring() || count == 0) return;
  Runtime::copy_bytes(queued.stream(), to, from, static_cast<std::size_t>(count) * sizeof(T));
}

/// Either side may be a pointer to pageable memory. Elements are converted on the device.
template <class Policy, class First, class Output>
void copy_through_device(const char* name, const Policy& policy, const First& first, index count,
                         const Output& output) {
  using runtime = typename Policy::runtime;
  const bool stage_input = detail::is_pageable<runtime>(first);
  const bool stage_output = detail::is_pageable<runtime>(output);
  detail::call_from_host(name, policy, [&](context<runtime>& queued) {
    if constexpr (same_bytes<First, Output>) {
      detail::copy_items(queued, detail::unwrap(output), detail::unwrap(first), count);
    } else {
      auto from = detail::unwrap(first);
      if constexpr (contiguous<First>) {
        if (stage_input) {
          auto* staged = queued.template scratch<element_t<First>>(count);
          detail::copy_items(queued, staged, from, count);
          from = staged;
        }
      }
      auto to = detail::unwrap(output);
      if constexpr (contiguous<Output>) {
        if (stage_output) to = queued.template scratch<element_t<Output>>(count);
      }
      primitive::transform<Policy::threads_per_block>(queued, count, identity<>{}, to, from);
      if constexpr (contiguous<Output>) {
        if (stage_output) detail::copy_items(queued, detail::unwrap(output), to, count);
      }
    }
  });
}

/// A result that is ready, in the form that a policy returns.
template <class Policy, class Iterator>
auto as_result_of(const Iterator& end) {
  if constexpr (deferring_policy<Policy>) {
    return deferred<Iterator, typename Policy::runtime>(end);
  } else {
    return end;
  }
}

/// Elements on the host, side by side. Unlike `std::vector` it does that for `bool` too.
template <class T>
class host_elements {
 public:
  void push_back(const T& element) { boxes_.push_back({element}); }
  [[nodiscard]] T* begin() { return reinterpret_cast<T*>(boxes_.data()); }
  [[nodiscard]] T* end() { return begin() + boxes_.size(); }

 private:
  struct box {
    T element;
  };

  std::vector<box> boxes_;
};

/// Whether only the calling thread can use an iterator. A named policy vouches for adaptors over raw pointers.
template <class Iterator, bool Vouched>
concept host_only =
    !random_access<settled_t<Iterator>> || (!Vouched && !contiguous<Iterator> && space_of<Iterator> == space::host);

/// `impulse::copy` under a policy that has a stream. It has finished with ordinary host memory when it returns.
template <bool Vouched = false, queued_policy Policy, class First, class Last, class Output>
auto transfer(const char* name, const Policy& policy, const First& first, const Last& last, const Output& output) {
  using runtime = typename Policy::runtime;
  const named_call named(name);
  const auto blocking = policy.template returning<returns::when_done>();
  if constexpr (host_only<First, Vouched>) {
    host_elements<iterator_value_t<First>> staged;
    if constexpr (amount<Last> || random_access<First>) {
      const auto input = detail::settle(range{first, last});
      First at = first;
      // The last element is not stepped past, which would make a stream iterator read one more.
      for (index i = 0; i < input.count; ++i) staged.push_back(i == 0 ? *at : *++at);
    } else {
      for (First at = first; at != last; ++at) staged.push_back(*at);
    }
    return detail::as_result_of<Policy>(
        detail::transfer<Vouched>(name, blocking, staged.begin(), staged.end(), output));
  } else if constexpr (host_only<Output, Vouched> && runtime::is_host && !assignable_when_raw<value_at<First>>) {
    // Such elements cannot be assigned to raw memory, and need not be: this thread can read them where they are.
    const auto input = detail::settle(range{first, last});
    impulse::synchronize(blocking);
    host_elements<value_at<First>> staged;
    for (index i = 0; i < input.count; ++i) staged.push_back(detail::unwrap(input.first)[i]);
    return detail::as_result_of<Policy>(std::move(staged.begin(), staged.end(), output));
  } else if constexpr (host_only<Output, Vouched>) {
    using element = iterator_value_t<settled_t<First>>;
    const auto input = detail::settle(range{first, last});
    const memory_block staged = acquire<cpu::runtime>(unordered_resource<cpu::runtime>{}, {},
                                                      static_cast<std::size_t>(input.count) * sizeof(element));
    auto* const begin = static_cast<element*>(staged.data());
    auto* const end = detail::transfer<Vouched>(name, blocking, input.first, input.count, begin);
    return detail::as_result_of<Policy>(std::copy(begin, end, output));
  } else {
    if constexpr (runtime::is_host) {
      // The CPU reaches all memory, but a program that is right on a GPU may free the host's side as soon as this
      // returns.
      if constexpr (space_of<First, Output> == space::mixed && Policy::rule != returns::when_done) {
        if (detail::is_pageable<runtime>(first) || detail::is_pageable<runtime>(output)) {
          return detail::as_result_of<Policy>(detail::copy_in_reach(name, blocking, first, last, output));
        }
      }
    } else {
      if (detail::is_pageable<runtime>(first) || detail::is_pageable<runtime>(output)) {
        const auto input = detail::settle(range{first, last});
        const settled_t<Output> to = detail::settle(output);
        detail::copy_through_device(name, blocking, input.first, input.count, to);
        return detail::as_result_of<Policy>(to + input.count);
      }
    }
    return detail::copy_in_reach(name, policy, first, last, output);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
