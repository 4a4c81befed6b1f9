// One tile of a merge or a set operation: its part of each run, in shared memory.
//
// The keys never move there. Threads only note where each kept one is, and the block then gathers keys and values alike
// by those notes. So the runs may differ in type, and a thread's share takes no registers, however long it is.
#pragma once

#include <impulse/backend/gpu/block.h>
#include <impulse/backend/merge_rule.h>
#include <impulse/functional.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// The next key of each run.
template <class Left, class Right>
class run_heads {
 public:
  IMPULSE_DEVICE run_heads(Left* left, Right* right) : left_(left), right_(right) {}

  IMPULSE_DEVICE Left& left() { return *left_; }
  IMPULSE_DEVICE Right& right() { return *right_; }

  IMPULSE_DEVICE void moved_to(Left* left, Right* right, bool /*unused*/) {
    left_ = left;
    right_ = right;
  }

 private:
  Left* left_;
  Right* right_;
};

/// Small keys wait in registers, so that a step makes one read and not two. It may be of the key after a run's last.
template <class Key>
  requires(sizeof(Key) <= 16 && std::is_trivially_copyable_v<Key>)
class run_heads<Key, Key> {
 public:
  IMPULSE_DEVICE run_heads(Key* left, Key* right) {
    left_.set(*left);
    right_.set(*right);
  }

  IMPULSE_DEVICE Key& left() { return left_.value; }
  IMPULSE_DEVICE Key& right() { return right_.value; }

  IMPULSE_DEVICE void moved_to(Key* left, Key* right, bool took_right) {
    const Key next = *(took_right ? right : left);
    if (took_right) {
      right_.set(next);
    } else {
      left_.set(next);
    }
  }

 private:
  room<Key> left_;
  room<Key> right_;
};

template <class Rule, class Left, class Right>
class staged_runs {
  static constexpr std::size_t key_bytes = larger(sizeof(Left), sizeof(Right));

 public:
  using shape = tuning::merge<key_bytes>;
  static constexpr int threads = shape::threads;

  /// Where the keys are.
  struct runs {
    Left* left;
    Right* right;
    merge_cut<int> sizes;
  };

  /// Ends with a barrier.
  template <class LeftInput, class RightInput>
  IMPULSE_DEVICE runs load(const LeftInput& left, const RightInput& right, merge_cut<int> sizes) {
    const auto left_bytes = static_cast<unsigned>(sizes.left) * unsigned{sizeof(Left)} + tuning::vector_bytes;
    const runs loaded{stage<Left>(bytes_, left, sizes.left),
                      stage<Right>(bytes_ + round_up<unsigned>(left_bytes, alignment), right, sizes.right), sizes};
    vendor::wait_for_copies();
    vendor::sync_block();
    return loaded;
  }

  /// Notes the origins of the kept keys, in order, with `items` steps for each thread. Returns how many there are. A
  /// barrier must pass before they are gathered.
  template <class Compare>
  IMPULSE_DEVICE int choose(const runs& keys, int items, Compare& compare) {
    const int first = lesser(vendor::thread_index() * items, keys.sizes.total());
    merge_cut<int> at = Rule::cut(run_order<Left*, Right*, Compare>{keys.left, keys.right, compare}, keys.sizes, first);
    // A tile may have one key more than its threads cover, but that is the second of a pair, which is never kept.
    const int steps = lesser(first + items, keys.sizes.total()) - at.total();
    if constexpr (!Rule::pairs_off) {
      walk(keys, at, steps, compare, [&](int i, int origin, bool /*unused*/) { note(first + i, origin); });
      return keys.sizes.total();
    } else {
      std::uint32_t from_right = 0;
      std::uint32_t kept = 0;
      walk(keys, at, steps, compare, [&](int i, int origin, bool is_kept) {
        from_right |= static_cast<std::uint32_t>(origin & 1) << i;
        kept |= (is_kept ? 1U : 0U) << i;
      });

      room<int> own;
      own.set(vendor::popcount(kept));
      plus<int> add;
      fold<int> before;
      fold<int> total;
      scan_.exclusive(own, threads, add, before, total);
      for (int to = before.any ? before.sum.value : 0; kept != 0; kept >>= 1, from_right >>= 1) {
        const int origin = take(at, (from_right & 1) != 0);
        if ((kept & 1) != 0) note(to++, origin);
      }
      return total.sum.value;
    }
  }

  /// Writes the elements at the first `count` origins. `right` is `none` if no origin is there.
  template <class LeftInput, class RightInput, class Output>
  IMPULSE_DEVICE void gather(const LeftInput& left, const RightInput& right, int count, const Output& output) const {
    using element = iterator_value_t<LeftInput>;
    if constexpr (sizeof(element) <= 32 && (std::same_as<RightInput, none> || holds<RightInput, element>)) {
      // A thread reads a batch before it writes any of it, so that the reads overlap.
      constexpr int batch = tuning::clamp(64 / sizeof(element), 1, 8);
      IMPULSE_NO_UNROLL
      for (int first = vendor::thread_index(); first < count; first += batch * threads) {
        room<element> held[batch];
        IMPULSE_UNROLL
        for (int i = 0; i < batch; ++i) {
          if (i * threads < count - first) {
            visit(left, right, first + i * threads, [&](auto&& item) { held[i].set(item); });
          }
        }
        const Output to = output + first;
        IMPULSE_UNROLL
        for (int i = 0; i < batch; ++i) {
          if (i * threads < count - first) assign(to[i * threads], held[i].value);
        }
      }
    } else {
      for (int i = vendor::thread_index(); i < count; i += threads) {
        visit(left, right, i, [&](auto&& item) { assign(output[i], item); });
      }
    }
  }

 private:
  static constexpr int capacity = threads * shape::most_items + 1;
  static constexpr std::size_t alignment = larger(sizeof(vector), larger(alignof(Left), alignof(Right)));
  static_assert(shape::most_items <= 32 && 2 * capacity < UINT16_MAX);

  template <class Iterator, class T>
  static constexpr bool holds = requires { requires std::same_as<iterator_value_t<Iterator>, T>; };

  struct __attribute__((may_alias)) word {
    std::uint32_t bits;
  };

  /// Starts to read a run to `place`, which is aligned, or a little after it. A run starts anywhere, so an array is
  /// given the same misalignment here, and all but its ends then move in whole vectors.
  template <class T, class Input>
  IMPULSE_DEVICE static T* stage(unsigned char* place, const Input& input, int count) {
    if constexpr (bytes_of<Input, T>) {
      constexpr int width = tuning::vector_bytes;
      const auto* const from = reinterpret_cast<const unsigned char*>(input);
      const auto shift = static_cast<int>(reinterpret_cast<std::uintptr_t>(from) % width);
      unsigned char* const to = place + shift;
      const int bytes = count * static_cast<int>(sizeof(T));
      const int head = lesser(-shift & (width - 1), bytes);
      const int tail = head + ((bytes - head) & -width);
      for (int i = head + vendor::thread_index() * width; i < tail; i += threads * width) {
        vendor::copy_to_shared<width>(reinterpret_cast<vector*>(to + i), reinterpret_cast<const vector*>(from + i));
      }
      constexpr bool in_words = alignof(T) >= sizeof(word);
      const int edge = vendor::thread_index() * (in_words ? int{sizeof(word)} : 1);
      if (const int i = edge < head ? edge : tail + edge - head; i < bytes) {
        if constexpr (in_words) {
          vendor::copy_to_shared<sizeof(word)>(reinterpret_cast<word*>(to + i),
                                               reinterpret_cast<const word*>(from + i));
        } else {
          to[i] = from[i];
        }
      }
      return reinterpret_cast<T*>(to);
    } else {
      reinterpret_cast<tile<T, capacity, threads>*>(place)->load(input, count);
      return reinterpret_cast<T*>(place);
    }
  }

  /// Moves past the next key of one run, and returns its origin.
  IMPULSE_DEVICE static int take(merge_cut<int>& at, bool from_right) {
    const int origin = from_right ? 2 * at.right + 1 : 2 * at.left;
    at.left += from_right ? 0 : 1;
    at.right += from_right ? 1 : 0;
    return origin;
  }

  /// Calls `step(i, origin, is_kept)` for the next `steps` keys. A pair is two steps, the left key first.
  template <class Compare, class Step>
  IMPULSE_DEVICE static void walk(const runs& keys, merge_cut<int> at, int steps, Compare& compare, Step step) {
    run_heads<Left, Right> heads(keys.left + at.left, keys.right + at.right);
    bool ends_pair = false;
    for (int i = 0; i < steps; ++i) {
      const bool has_right = at.right < keys.sizes.right;
      const bool takes_right =
          ends_pair || at.left >= keys.sizes.left || (has_right && compare(heads.right(), heads.left()));
      bool starts_pair = false;
      if constexpr (Rule::pairs_off) starts_pair = !takes_right && has_right && !compare(heads.left(), heads.right());
      const bool is_kept = takes_right ? !ends_pair && Rule::keeps_lone_right
                                       : (starts_pair && Rule::keeps_paired) || (!starts_pair && Rule::keeps_lone_left);
      step(i, take(at, takes_right), is_kept);
      heads.moved_to(keys.left + at.left, keys.right + at.right, takes_right);
      ends_pair = starts_pair;
    }
  }

  IMPULSE_DEVICE void note(int place, int origin) { origins_[place] = static_cast<merge_origin>(origin); }

  /// Calls `use` with the element whose origin is noted at `place`.
  template <class LeftInput, class RightInput, class Use>
  IMPULSE_DEVICE void visit(const LeftInput& left, [[maybe_unused]] const RightInput& right, int place, Use use) const {
    const int origin = origins_[place];
    if constexpr (std::same_as<RightInput, none>) {
      use(detail::element_seen(left + (origin >> 1)));
    } else if constexpr (std::is_pointer_v<LeftInput> && bytes_of<RightInput, iterator_value_t<LeftInput>>) {
      use(((origin & 1) != 0 ? right : left)[origin >> 1]);
    } else if ((origin & 1) != 0) {
      use(detail::element_seen(right + (origin >> 1)));
    } else {
      use(detail::element_seen(left + (origin >> 1)));
    }
  }

  // With room for a key past the last, and for the gaps before each run.
  alignas(alignment) unsigned char bytes_[(capacity + 1) * key_bytes + 3 * alignment];
  merge_origin origins_[capacity];
  block_scan<int, threads> scan_;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
