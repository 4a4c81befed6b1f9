// What the lanes of a warp do together, on values of any type.
#pragma once

#include <impulse/backend/gpu/vendor.h>
#include <impulse/detail/assign.h>

#include <cstdint>
#include <cstring>
#include <new>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Room for a `T`. Elements need no default constructor, and padding is never made up: a thread without an element
/// holds an empty one of these, which is shuffled with the rest but never passed to the user's code.
template <class T>
union room {
  /// Left undefined, a room that is set only on some paths would hold its registers from the start of the kernel.
  IMPULSE_DEVICE room() { memset(static_cast<void*>(this), 0, sizeof(T)); }
  IMPULSE_DEVICE ~room() {}  // NOLINT(modernize-use-equals-default)
  IMPULSE_DEVICE room(const room& other) { ::new (static_cast<void*>(this)) T(other.value); }
  room& operator=(const room&) = delete;

  template <class From>
  IMPULSE_DEVICE void set(From&& from) {
    ::new (static_cast<void*>(this)) T(static_cast<T>(static_cast<From&&>(from)));
  }

  T value;
};

IMPULSE_DEVICE int lane_index() { return vendor::thread_index() & (vendor::lanes() - 1); }
IMPULSE_DEVICE int warp_index() {
  return static_cast<int>(static_cast<unsigned>(vendor::thread_index()) / static_cast<unsigned>(vendor::lanes()));
}

/// The most warps that a block can have, which is with the narrowest.
template <int Threads>
inline constexpr int most_warps = Threads / 32;

/// How many of the lanes below this one are in `lanes`.
IMPULSE_DEVICE int rank_among(vendor::lane_mask lanes) {
  return vendor::popcount(lanes & ((vendor::lane_mask{1} << lane_index()) - 1));
}

/// The place of the lowest bit that is set, or else the width of the word.
template <class Word>
IMPULSE_DEVICE int lowest_bit(Word bits) {
  return vendor::popcount(~bits & (bits - 1));
}

/// Passes a value between lanes, a word at a time.
template <class T, class Move>
IMPULSE_DEVICE void exchange(room<T>& to, const room<T>& from, Move move) {
  constexpr std::size_t count = divide_up<std::size_t>(sizeof(T), 4);
  std::uint32_t words[count] = {};
  memcpy(words, static_cast<const void*>(&from), sizeof(T));
  if constexpr (count <= 16) {
    IMPULSE_UNROLL
    for (std::uint32_t& word : words) word = move(word);
  } else {
    IMPULSE_NO_UNROLL
    for (std::uint32_t& word : words) word = move(word);
  }
  memcpy(static_cast<void*>(&to), words, sizeof(T));
}

/// The same for a number.
template <class T, class Move>
IMPULSE_DEVICE T passed(T value, Move move) {
  room<T> from;
  room<T> to;
  from.set(value);
  gpu::exchange(to, from, move);
  return to.value;
}

/// Leaves in each of the first `active` lanes the fold of the items up to its own.
template <class T, class Operator>
IMPULSE_DEVICE void warp_scan(room<T>& item, int active, Operator& op) {
  const int lane = lane_index();
  IMPULSE_UNROLL
  for (int by = 1; by < 64; by *= 2) {
    if (by >= vendor::lanes()) break;
    room<T> earlier;
    gpu::exchange(earlier, item, [by](std::uint32_t word) { return vendor::shuffle_up(word, by); });
    if (lane >= by && lane < active) item.set(op(earlier.value, item.value));
  }
}

/// Leaves in the first lane the fold of the items of the first `active` lanes.
template <class T, class Operator>
IMPULSE_DEVICE void warp_reduce(room<T>& item, int active, Operator& op) {
  const int lane = lane_index();
  IMPULSE_UNROLL
  for (int by = 1; by < 64; by *= 2) {
    if (by >= vendor::lanes()) break;
    room<T> later;
    gpu::exchange(later, item, [by](std::uint32_t word) { return vendor::shuffle_down(word, by); });
    if (lane + by < active) item.set(op(item.value, later.value));
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
