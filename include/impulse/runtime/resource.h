// How a policy holds the resource that its scratch comes from. Each holder is cheap to copy, and copies share the
// resource.
#pragma once

#include <impulse/backend/context.h>

#include <functional>
#include <memory>
#include <utility>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Resource, class Stream>
concept resource_for = requires(Resource& resource, Stream stream, void* pointer, std::size_t bytes) {
  { resource.allocate(stream, bytes, bytes) } -> std::convertible_to<void*>;
  resource.deallocate(stream, pointer, bytes, bytes);
};

/// A resource that serves memory which the user keeps alive. Recorded work uses it directly, and it can keep the
/// work's cells where the runtime cannot tie them to a graph.
template <class Resource>
concept outlives_graphs = requires(Resource& resource) { resource.keep(std::shared_ptr<void>{}); };

/// The default: Impulse's own pool on the current device.
template <class Runtime>
struct pool_resource {
  void* allocate(typename Runtime::stream stream, std::size_t bytes, std::size_t alignment) const {
    return Runtime::allocate(stream, bytes, alignment);
  }

  void deallocate(typename Runtime::stream stream, void* pointer, std::size_t bytes, std::size_t alignment) const {
    Runtime::deallocate(stream, pointer, bytes, alignment);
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

/// A resource that the user keeps alive.
template <class Resource>
struct borrowed_resource {
  Resource* resource;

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
    if (release_) release_();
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

/// Memory that goes back in the order of the stream that it was allocated on.
template <class Resource, class Stream>
memory_block allocate_block(Resource resource, Stream stream, std::size_t bytes) {
  void* data = resource.allocate(stream, bytes, scratch_alignment);
  return {data, [=]() mutable { resource.deallocate(stream, data, bytes, scratch_alignment); }};
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
