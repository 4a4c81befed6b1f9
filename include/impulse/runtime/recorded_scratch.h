// The scratch and the buffers of recorded work. A call needs its addresses as it is recorded, before anything is known
// of the calls to come, so it reuses what earlier calls on its stream have finished with, and adds a slab only where
// none has room.
#pragma once

#include <impulse/runtime/layout.h>
#include <impulse/runtime/resource.h>

#include <optional>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Not thread-safe: its recording locks it.
template <class Runtime>
class recorded_scratch {
 public:
  using stream = typename Runtime::stream;

  struct loan {
    std::byte* data;
    std::size_t slab;
    std::size_t offset;
  };

  /// If it is `imaginary` it allocates nothing, and only counts.
  explicit recorded_scratch(bool imaginary) : imaginary_(imaginary) {}

  /// Bytes that no other recorded work is using at this point of a stream.
  template <class Resource>
  loan lend(const Resource& resource, stream captured, std::size_t bytes) {
    std::size_t chosen = 0;
    while (chosen < slabs_.size() && !slabs_[chosen].has_room(captured, bytes)) ++chosen;
    if (chosen == slabs_.size()) {
      if (extend_last_slab(resource, captured, bytes)) {
        --chosen;
      } else {
        slabs_.push_back({allocate(resource, bytes), bytes, captured, {}});
      }
    }
    slab& lender = slabs_[chosen];
    const byte_range lent = lender.loans.place(bytes);
    lender.loans.take(lent);
    return {lender.data + lent.first, chosen, lent.first};
  }

  void end(const loan& ended) { slabs_[ended.slab].loans.give_back(ended.offset); }

  /// Takes over memory from outside the capture, to free it with the rest.
  template <class Resource>
  void adopt(const Resource& resource, void* data, std::size_t bytes) {
    held_.push_back(detail::own_block(resource, side_stream(), data, bytes));
  }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = 0;
    for (const slab& each : slabs_) sum += each.bytes;
    return sum;
  }

  /// Frees everything, behind the work that `last` marks.
  void release(const typename Runtime::event& last) {
    if (held_.empty()) return;
    Runtime::order_after(side_stream(), last);
    held_.clear();
  }

 private:
  struct slab {
    std::byte* data;
    std::size_t bytes;
    stream captured;  ///< a capture may fork, and only work on one stream is sure to run in order
    layout loans;

    [[nodiscard]] bool has_room(stream user, std::size_t wanted) const {
      return user == captured && loans.place(wanted).last <= bytes;
    }
  };

  /// Memory comes from outside the capture, on a stream that has no work of its own.
  stream side_stream() {
    if (!side_stream_) side_stream_.emplace(false);
    return side_stream_->get();
  }

  template <class Resource>
  std::byte* allocate(const Resource& resource, std::size_t bytes) {
    if (imaginary_) return reinterpret_cast<std::byte*>(std::uintptr_t{1} << 40);
    memory_block block = detail::allocate_block(detail::source_of(resource), side_stream(), bytes);
    // A graph cannot wait for an event from outside it, so the memory has to be ready now.
    Runtime::synchronize(side_stream());
    return static_cast<std::byte*>(held_.emplace_back(std::move(block)).data());
  }

  /// In a workspace a slab can grow where it is, so that recorded work takes no more than its peak.
  template <class Resource>
  bool extend_last_slab([[maybe_unused]] const Resource& resource, [[maybe_unused]] stream captured,
                        [[maybe_unused]] std::size_t bytes) {
    if constexpr (outlives_graphs<Resource>) {
      if (slabs_.empty() || slabs_.back().captured != captured) return false;
      slab& last = slabs_.back();
      const std::size_t missing = last.loans.place(bytes).last - last.bytes;
      if (!imaginary_) {
        const auto source = detail::source_of(resource);
        if (!source.resource->extend(side_stream(), last.data + last.bytes, missing)) return false;
        adopt(source, last.data + last.bytes, missing);
        Runtime::synchronize(side_stream());
      }
      last.bytes += missing;
      return true;
    } else {
      return false;
    }
  }

  bool imaginary_;
  std::vector<slab> slabs_;
  std::optional<owned_stream<Runtime>> side_stream_;
  std::vector<memory_block> held_;  ///< freed on the side stream, so declared after it
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
