/// @file
/// Policies: where a call runs, and whether it waits.
#pragma once

#include <impulse/detail/system_macros.h>
#include <impulse/mr/allocator.h>
#include <impulse/runtime/allocator_resource.h>
#include <impulse/stream.h>

namespace impulse::inline IMPULSE_BUILD {

/// When a call returns, and with what.
enum class returns {
  when_done,    ///< with plain results
  eagerly,      ///< with plain results, waiting only where there is something to return
  when_queued,  ///< with deferred results
};

namespace detail {

template <class Resource, class Stream>
struct resource_and_stream {
  Resource held{};
  Stream stream{};

  [[nodiscard]] constexpr const Resource& resource() const { return held; }
};

/// As a member, an empty resource has a byte that g++ warns is uninitialised; and nvcc's device code writes past the
/// end of a class that has a `[[no_unique_address]]` member.
template <class Resource, class Stream>
  requires(std::is_empty_v<Resource> && !std::is_final_v<Resource>)
struct resource_and_stream<Resource, Stream> : Resource {
  Stream stream{};

  [[nodiscard]] constexpr const Resource& resource() const { return *this; }
};

}  // namespace detail

/// A back end, a stream on it, a source of scratch and a rule for returning. Each modifier returns a new policy.
template <class Runtime, returns Returns, class Resource = detail::pool_resource<Runtime>, int BlockSize = 0>
class basic_policy {
 public:
  using runtime = Runtime;
  using stream_type = typename Runtime::stream;
  static constexpr returns rule = Returns;
  static constexpr int threads_per_block = BlockSize;

  constexpr basic_policy() = default;
  constexpr basic_policy(stream_type queue, Resource scratch) : parts_{std::move(scratch), queue} {}

  /// Runs on a stream: an `impulse::stream`, or the vendor's own.
  [[nodiscard]] constexpr basic_policy on(stream_type queue) const { return {queue, resource()}; }

  /// The same for a view of a stream, such as `cuda::stream_ref`.
  template <class View>
    requires std::same_as<decltype(std::declval<const View&>().get()), stream_type>
  [[nodiscard]] constexpr basic_policy on(const View& queue) const {
    return on(queue.get());
  }

  /// A temporary stream would be gone before the policy is used.
  void on(basic_stream<Runtime>&&) const = delete;

  /// Takes scratch from anything with `allocate(stream, bytes, alignment)` and
  /// `deallocate(stream, pointer, bytes, alignment)`. A budget, a workspace or a temporary is copied. Any other
  /// resource is borrowed, and must outlive the policy, its buffers and its plans. Your own graph gives its memory back
  /// during some later call, so a resource that is borrowed inside your own capture must last as long as the process.
  template <class Other>
  [[nodiscard]] auto with(Other&& scratch) const {
    static_assert(detail::resource_for<std::remove_reference_t<Other>, stream_type>,
                  "a resource needs allocate(stream, bytes, alignment) and deallocate(stream, pointer, bytes, "
                  "alignment); pass a Thrust-style allocator as policy(allocator)");
    if constexpr (std::is_lvalue_reference_v<Other> && !detail::resource_handle<std::remove_reference_t<Other>>) {
      return with(detail::indirect_resource<std::remove_reference_t<Other>*>{&scratch});
    } else {
      return basic_policy<Runtime, Returns, std::remove_cvref_t<Other>, BlockSize>(stream(),
                                                                                   std::forward<Other>(scratch));
    }
  }

  /// Takes scratch from a Thrust-style allocator. That knows no stream, so a call waits before it hands a block back,
  /// unless the allocator is wrapped in `stream_ordered`. A named allocator is borrowed, and a constant or a temporary
  /// is copied. A pointer to an `mr::memory_resource` stands for an `mr::allocator` of it.
  template <class Allocator>
  [[nodiscard]] auto operator()(Allocator&& allocator) const {
    using plain = std::remove_cvref_t<Allocator>;
    if constexpr (std::is_pointer_v<plain>) {
      return (*this)(mr::allocator<std::max_align_t, std::remove_pointer_t<plain>>(allocator));
    } else if constexpr (std::is_const_v<std::remove_reference_t<Allocator>>) {
      return (*this)(plain(allocator));
    } else {
      return with(detail::as_resource<Runtime>(std::forward<Allocator>(allocator)));
    }
  }

  /// Sets the threads of a block, and so the launch bounds, of the element-wise algorithms on a GPU.
  template <int Threads>
  [[nodiscard]] constexpr auto block_size() const {
    static_assert(Threads >= 32 && Threads <= 1024 && Threads % 32 == 0,
                  "a block size is a multiple of 32, from 32 to 1024");
    return basic_policy<Runtime, Returns, Resource, Threads>(stream(), resource());
  }

  /// The same policy under another rule for returning.
  template <returns Other>
  [[nodiscard]] constexpr auto returning() const {
    return basic_policy<Runtime, Other, Resource, BlockSize>(stream(), resource());
  }

  /// The stream, for the user's own kernels.
  [[nodiscard]] constexpr stream_type stream() const { return parts_.stream; }
  [[nodiscard]] constexpr const Resource& resource() const { return parts_.resource(); }

 private:
  detail::resource_and_stream<Resource, stream_type> parts_{};
};

/// The type of `seq`.
struct seq_t {
  static constexpr int threads_per_block = 0;

  /// For generic code. The allocator goes unused: the calling thread takes its scratch from the heap.
  template <class Allocator>
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr seq_t operator()(const Allocator& /*unused*/) const {
    return *this;
  }
};

/// The type of `host`.
struct host_t : seq_t {};

using par_t = basic_policy<detail::default_runtime, returns::when_done>;
using par_eager_t = basic_policy<detail::default_runtime, returns::eagerly>;
using par_nosync_t = basic_policy<detail::default_runtime, returns::when_queued>;
using device_t = par_t;

/// The calling thread, in host or device code. It never allocates in device code.
IMPULSE_CONSTANT seq_t seq{};

/// The CPU, with the user's callables run in order on the calling thread.
IMPULSE_CONSTANT host_t host{};

/// The default back end. A call returns when its work is done. Inside a kernel or a callable it means `seq`.
IMPULSE_CONSTANT par_t par{};

/// The same as `par`.
IMPULSE_CONSTANT device_t device{};

/// The default back end. A call waits only if it has something to return, as under Thrust's `par_nosync`.
inline constexpr par_eager_t par_eager{};

/// The default back end. A call never waits: it returns once its work is queued, with deferred results.
inline constexpr par_nosync_t par_nosync{};

/// The policies of the CPU, in any build.
namespace cpu {

using par_t = basic_policy<detail::cpu::runtime, returns::when_done>;
using par_eager_t = basic_policy<detail::cpu::runtime, returns::eagerly>;
using par_nosync_t = basic_policy<detail::cpu::runtime, returns::when_queued>;

inline constexpr par_t par{};
inline constexpr par_eager_t par_eager{};
inline constexpr par_nosync_t par_nosync{};

}  // namespace cpu

/// Thrust's name for the serial host.
namespace cpp {

using par_t = host_t;

/// The same as `host`.
inline constexpr par_t par{};

}  // namespace cpp

#if defined(IMPULSE_CUDA) || defined(IMPULSE_HIP)
/// The policies of the GPU, under its vendor's name.
#if defined(IMPULSE_CUDA)
namespace cuda {
#else
namespace hip {
#endif

using impulse::par, impulse::par_eager, impulse::par_nosync;
using impulse::par_t, impulse::par_eager_t, impulse::par_nosync_t;

}  // namespace cuda or hip
#endif

namespace detail {

/// A policy that has a stream.
template <class T>
concept queued_policy = std::same_as<decltype(T::rule), const returns>;

template <class T>
concept deferring_policy = queued_policy<T> && T::rule == returns::when_queued;

}  // namespace detail

/// Any policy.
template <class T>
concept execution_policy =
    detail::queued_policy<std::remove_cvref_t<T>> || std::derived_from<std::remove_cvref_t<T>, seq_t>;

/// Waits for the work queued so far on a policy's stream, and throws what it has failed with.
template <execution_policy Policy>
void synchronize([[maybe_unused]] const Policy& policy) {
  if constexpr (detail::queued_policy<Policy>) {
    const detail::named_call call("synchronize");
    if (Policy::runtime::in_task()) return;
    detail::permit_wait();
    detail::wait_for<typename Policy::runtime>(policy.stream());
  }
}

}  // namespace impulse::inline IMPULSE_BUILD
