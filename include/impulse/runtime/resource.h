// How a policy holds the resource that its scratch comes from. Each holder is cheap to copy, and copies share the
// resource.
#pragma once

#include <impulse/backend/context.h>
#include <impulse/backend/default.h>
#include <impulse/runtime/memory_limit.h>

#include <functional>
#include <memory>
#include <utility>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Resource, class Stream>
concept resource_for = requires(Resource& resource, Stream stream, void* pointer, std::size_t bytes) {
  { resource.allocate(stream, bytes, bytes) } -> std::convertible_to<void*>;
  resource.deallocate(stream, pointer, bytes, bytes);
};

/// A resource whose copies share their state, so that a policy holds a copy and nothing can dangle.
template <class Resource>
concept resource_handle = requires { typename Resource::is_handle; };

/// A workspace. It can keep what recorded work owns, where the runtime cannot tie that to a graph.
template <class Resource>
concept outlives_graphs = requires(const Resource& resource) {
  resource.keep(std::shared_ptr<void>{});
  resource.memory();
};

/// A resource that blocks the thread which hands it a block back.
template <class Resource>
concept waits_to_free = Resource::waits;

/// What recorded work allocates from.
template <class Resource>
auto source_of(const Resource& resource) {
  if constexpr (outlives_graphs<Resource>) {
    return resource.memory();
  } else {
    return resource;
  }
}

/// Runs the runtime calls of a destructor, which may come during anyone's capture and must not break it.
template <class Runtime, class Calls>
void clean_up(Calls calls) noexcept {
  try {
#if defined(IMPULSE_GPU)
    [[maybe_unused]] const std::conditional_t<Runtime::is_host, none, vendor::relaxed_capture> relaxed{};
#endif
    calls();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the runtime has failed or shut down
  }
}

/// An owner of a stream, which is `ordered` with the default stream or with none.
template <class Runtime>
class owned_stream {
 public:
  explicit owned_stream(bool ordered) : handle_(Runtime::create_stream(ordered)) {}
  [[nodiscard]] typename Runtime::stream get() const { return handle_.get(); }

 private:
  struct destroy {
    void operator()(typename Runtime::stream handle) const { Runtime::destroy_stream(handle); }
  };

  std::unique_ptr<std::remove_pointer_t<typename Runtime::stream>, destroy> handle_;
};

/// The default: Impulse's own pool on the current device, within the limit of the process.
template <class Runtime>
struct pool_resource {
  void* allocate(typename Runtime::stream stream, std::size_t bytes, std::size_t alignment) const {
    const auto from_pool = [&] { return Runtime::allocate(stream, bytes, alignment); };
    const auto limit = memory_limit<Runtime>();
    return limit ? any_build::process_allowance().take<Runtime>(stream, bytes, *limit, from_pool) : from_pool();
  }

  void deallocate(typename Runtime::stream stream, void* pointer, std::size_t bytes, std::size_t alignment) const {
    Runtime::deallocate(stream, pointer, bytes, alignment);
    if (memory_limit<Runtime>()) any_build::process_allowance().give_back<Runtime>(stream, bytes);
  }
};

/// Memory that belongs to no stream, for work that is done before it is freed.
template <class Runtime>
struct unordered_resource {
  void* allocate(typename Runtime::stream /*unused*/, std::size_t bytes, std::size_t alignment) const {
    return Runtime::allocate_device(bytes, alignment);
  }

  void deallocate(typename Runtime::stream /*unused*/, void* pointer, std::size_t /*bytes*/,
                  std::size_t alignment) const {
    Runtime::free_device(pointer, alignment);
  }
};

/// A resource behind a pointer: a plain one if the user keeps it alive.
template <class Pointer>
struct indirect_resource {
  Pointer resource;

  void* allocate(auto stream, std::size_t bytes, std::size_t alignment) const {
    return resource->allocate(stream, bytes, alignment);
  }

  void deallocate(auto stream, void* pointer, std::size_t bytes, std::size_t alignment) const {
    resource->deallocate(stream, pointer, bytes, alignment);
  }
};

/// An owner of memory from a resource.
class memory_block {
 public:
  memory_block() = default;
  memory_block(void* data, std::function<void()> release) : data_(data), release_(std::move(release)) {}
  memory_block(memory_block&& other) noexcept { swap(other); }
  memory_block& operator=(memory_block other) noexcept {
    swap(other);
    return *this;
  }
  ~memory_block() {
    try {
      if (release_) release_();
    } catch (const system_error&) {  // NOLINT(bugprone-empty-catch): the device has failed, as the next wait will say
    }
  }

  [[nodiscard]] void* data() const { return data_; }

 private:
  void swap(memory_block& other) noexcept {
    std::swap(data_, other.data_);
    release_.swap(other.release_);
  }

  void* data_ = nullptr;
  std::function<void()> release_;
};

/// An owner that gives memory back in the order of `stream`.
template <class Resource, class Stream>
memory_block own_block(Resource resource, Stream stream, void* data, std::size_t bytes) {
  return {data, [=]() mutable { resource.deallocate(stream, data, bytes, scratch_alignment); }};
}

template <class Resource, class Stream>
[[gnu::noinline]] memory_block allocate_block(Resource resource, Stream stream, std::size_t bytes) {
  void* const data = resource.allocate(stream, bytes, scratch_alignment);
  return detail::own_block(std::move(resource), stream, data, bytes);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
