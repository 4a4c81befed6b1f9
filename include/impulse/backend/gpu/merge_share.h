// One thread's share of a stable merge in shared memory.
#pragma once

#include <impulse/backend/gpu/warp.h>
#include <impulse/backend/merge_path.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

template <class Key, int Items>
class merge_share {
  static_assert(Items <= 32, "each item has a bit in one word");

 public:
  /// Takes the `Items` keys from `first` on of the merge of `[begin, middle)` and `[middle, end)`. It may read that
  /// many keys past the end, to spare each step a test, but it compares none of those.
  template <class Compare>
  IMPULSE_DEVICE void take(Key* keys, int begin, int middle, int end, int first, Compare& compare) {
    const run_order<Key*, Key*, Compare> order{keys + begin, keys + middle, compare};
    int left = begin + detail::merge_path<int>(order, {middle - begin, end - middle}, first - begin);
    int right = middle + first - left;
    left_ = left;
    right_ = right;

    room<Key> a;
    room<Key> b;
    a.set(keys[left]);
    b.set(keys[right]);
    IMPULSE_UNROLL
    for (int i = 0; i < Items; ++i) {
      const bool takes_right = right < end && (left >= middle || compare(b.value, a.value));
      merged_[i].set(takes_right ? b.value : a.value);
      if (takes_right) {
        from_right_ |= 1U << i;
        b.set(keys[++right]);
      } else {
        a.set(keys[++left]);
      }
    }
  }

  IMPULSE_DEVICE const Key& operator[](int i) const { return merged_[i].value; }

  /// Where in the left run the share starts, and where its first `count` keys end.
  IMPULSE_DEVICE int left_start() const { return left_; }
  IMPULSE_DEVICE int left_end(int count) const { return left_ + count - vendor::popcount(from_right_ << (32 - count)); }

  /// Calls `work(i, place)` with where each key came from, so that its value can follow.
  template <class Work>
  IMPULSE_DEVICE void each_source(Work work) const {
    int left = left_;
    int right = right_;
    IMPULSE_UNROLL
    for (int i = 0; i < Items; ++i) work(i, (from_right_ & 1U << i) != 0 ? right++ : left++);
  }

 private:
  room<Key> merged_[Items];
  std::uint32_t from_right_ = 0;
  int left_ = 0;
  int right_ = 0;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
