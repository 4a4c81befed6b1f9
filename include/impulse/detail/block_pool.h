// The one pool behind all those of `mr`. It keeps its books on the host, so it never touches the memory that it lends.
#pragma once

#include <impulse/mr/allocator.h>
#include <impulse/mr/fancy_pointer_resource.h>
#include <impulse/mr/new.h>
#include <impulse/mr/pool_options.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <stdexcept>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail {

struct no_mutex {
  void lock() {}
  void unlock() {}
};

template <class Upstream, class Bookkeeper, class Mutex>
class block_pool : public mr::memory_resource<typename Upstream::pointer> {
 public:
  using pointer = typename Upstream::pointer;

  static mr::pool_options get_default_options() { return {}; }

  block_pool(mr::pool_options options = {}) : block_pool(mr::get_global_resource<Upstream>(), options) {}

  block_pool(Upstream* upstream, mr::pool_options options = {})
      : block_pool(upstream, mr::get_global_resource<Bookkeeper>(), options) {}

  block_pool(Upstream* upstream, Bookkeeper* bookkeeper, mr::pool_options options = {})
      : upstream_(upstream), books_(bookkeeper), options_(options) {
    if (upstream == nullptr || bookkeeper == nullptr)
      throw std::invalid_argument("impulse::mr: a pool was given a null resource");
    if (!options.validate()) throw std::invalid_argument("impulse::mr: these pool_options contradict each other");
  }

  block_pool(const block_pool&) = delete;
  block_pool& operator=(const block_pool&) = delete;
  ~block_pool() override { release(); }

  /// Gives all of its memory back upstream, whether or not it is in use.
  void release() noexcept {
    const std::lock_guard lock(mutex_);
    for (list<piece>* held : {&chunks_, &lent_, &cached_}) {
      for (const piece& each : *held) give_back(each);
      held->clear();
    }
    shelves_.clear();
  }

  [[nodiscard]] pointer do_allocate(std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) override {
    const std::lock_guard lock(mutex_);
    if (is_oversized(bytes, alignment)) return lend_oversized(bytes, larger(alignment, options_.alignment));
    const std::size_t rank = rank_of(bytes);
    while (shelves_.size() <= rank) shelves_.push_back({list<pointer>(&books_)});
    shelf& from = shelves_[rank];
    if (from.idle.empty()) restock(from, options_.smallest_block_size << rank);
    const pointer block = from.idle.back();
    from.idle.pop_back();
    return block;
  }

  /// Each list has had room for this block since it was lent, so nothing here can fail.
  void do_deallocate(pointer block, std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) override {
    const std::lock_guard lock(mutex_);
    if (!is_oversized(bytes, alignment)) {
      // A container may be destroyed after `release`, when its block has no shelf any more.
      if (rank_of(bytes) < shelves_.size()) shelves_[rank_of(bytes)].idle.push_back(block);
      return;
    }
    const auto found = std::find_if(lent_.begin(), lent_.end(), [&](const piece& p) { return p.address == block; });
    if (found == lent_.end()) return;
    options_.cache_oversized ? cached_.push_back(*found) : give_back(*found);
    lent_.erase(found);
  }

 private:
  using byte_pointer = typename std::pointer_traits<pointer>::template rebind<char>;
  using books = mr::fancy_pointer_resource<Bookkeeper, void*>;

  template <class T>
  using list = std::vector<T, mr::allocator<T, books>>;

  /// What one request to upstream returned.
  struct piece {
    pointer address;
    std::size_t bytes;
    std::size_t alignment;
  };

  /// The blocks of one size.
  struct shelf {
    list<pointer> idle;
    std::size_t blocks = 0;  ///< idle or lent
  };

  [[nodiscard]] bool is_oversized(std::size_t bytes, std::size_t alignment) const {
    return bytes > options_.largest_block_size || alignment > options_.alignment;
  }

  [[nodiscard]] std::size_t rank_of(std::size_t bytes) const {
    const std::size_t size = std::bit_ceil(larger(bytes, options_.smallest_block_size));
    return static_cast<std::size_t>(std::countr_zero(size / options_.smallest_block_size));
  }

  template <class List>
  static void make_room(List& items, std::size_t count) {
    items.reserve(std::bit_ceil(count));
  }

  /// If upstream has run out, the cached blocks go back to it and it is asked again.
  piece take(std::size_t bytes, std::size_t alignment) {
    try {
      return {upstream_->do_allocate(bytes, alignment), bytes, alignment};
    } catch (const std::bad_alloc&) {
      if (cached_.empty()) throw;
    }
    for (const piece& each : cached_) give_back(each);
    cached_.clear();
    return take(bytes, alignment);
  }

  void give_back(const piece& held) { upstream_->do_deallocate(held.address, held.bytes, held.alignment); }

  void restock(shelf& empty, std::size_t size) {
    const std::size_t least = larger(options_.min_blocks_per_chunk, divide_up(options_.min_bytes_per_chunk, size));
    const std::size_t most = lesser(options_.max_blocks_per_chunk, options_.max_bytes_per_chunk / size);
    const std::size_t count = lesser(empty.blocks + larger<std::size_t>(least, 1), most);
    make_room(empty.idle, empty.blocks + count);
    make_room(chunks_, chunks_.size() + 1);
    const auto chunk = static_cast<byte_pointer>(chunks_.emplace_back(take(count * size, options_.alignment)).address);
    for (std::size_t i = count; i-- > 0;)
      empty.idle.push_back(static_cast<pointer>(chunk + static_cast<index>(i * size)));
    empty.blocks += count;
  }

  pointer lend_oversized(std::size_t bytes, std::size_t alignment) {
    bytes = larger(bytes, options_.smallest_block_size);
    make_room(lent_, lent_.size() + 1);
    make_room(cached_, cached_.size() + lent_.size() + 1);
    auto best = cached_.end();
    for (auto kept = cached_.begin(); kept != cached_.end(); ++kept) {
      const bool serves = kept->bytes >= bytes && kept->bytes / bytes < options_.cached_size_cutoff_factor &&
                          kept->alignment >= alignment &&
                          kept->alignment / alignment < options_.cached_alignment_cutoff_factor;
      if (serves && (best == cached_.end() || kept->bytes < best->bytes)) best = kept;
    }
    if (best == cached_.end()) return lent_.emplace_back(take(bytes, alignment)).address;
    lent_.push_back(*best);
    cached_.erase(best);
    return lent_.back().address;
  }

  Upstream* upstream_;
  books books_;
  mr::pool_options options_;
  Mutex mutex_;
  list<shelf> shelves_ = list<shelf>(&books_);  ///< by size, from the smallest
  list<piece> chunks_ = list<piece>(&books_);
  list<piece> lent_ = list<piece>(&books_);  ///< oversized, as the cached ones are
  list<piece> cached_ = list<piece>(&books_);
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
