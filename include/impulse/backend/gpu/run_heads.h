// The two keys that a thread of a merge compares next.
#pragma once

#include <impulse/backend/gpu/warp.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Keys are compared where they lie, in shared memory.
template <class Left, class Right>
class run_heads {
 public:
  IMPULSE_DEVICE run_heads(void* left, void* right) : left_(left), right_(right) {}

  IMPULSE_DEVICE Left& left() { return *static_cast<Left*>(left_); }
  IMPULSE_DEVICE Right& right() { return *static_cast<Right*>(right_); }

  IMPULSE_DEVICE void replace(bool on_right, void* next) {
    left_ = on_right ? left_ : next;
    right_ = on_right ? next : right_;
  }

 private:
  void* left_;
  void* right_;
};

/// Small keys wait in registers, so that a step makes one read and not two. It may be of the key after a run's last.
template <class Key>
  requires(sizeof(Key) <= 16 && std::is_trivially_copyable_v<Key>)
class run_heads<Key, Key> {
 public:
  IMPULSE_DEVICE run_heads(void* left, void* right) {
    left_.set(*static_cast<Key*>(left));
    right_.set(*static_cast<Key*>(right));
  }

  IMPULSE_DEVICE Key& left() { return left_.value; }
  IMPULSE_DEVICE Key& right() { return right_.value; }

  IMPULSE_DEVICE void replace(bool on_right, void* next) {
    const Key key = *static_cast<Key*>(next);
    if (on_right) {
      right_.set(key);
    } else {
      left_.set(key);
    }
  }

 private:
  room<Key> left_;
  room<Key> right_;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
