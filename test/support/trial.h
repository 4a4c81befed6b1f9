// The arrays that a row of the catalogue runs on.
#pragma once

#include <support/catalogue.h>

#include <impulse/stream.h>

namespace support {

/// The longest input. All the arrays lie in one, so that one comparison covers them and an offset names any position.
#if defined(SUPPORT_REAL_GPU)
inline constexpr int capacity = 300'007;
#elif defined(IMPULSE_GPU)
inline constexpr int capacity = 12'301;
#else
inline constexpr int capacity = 70'001;
#endif

template <class Position, class Count, class Value>
operands<Position, Count, Value> lay_out(const Position& first, const Count& count, const Value& value) {
  const Position other = first + capacity;
  return {first, first + count, other, other + count, first + 2 * capacity, first + 4 * capacity, count, value};
}

/// The arguments of one run: where the ranges start in their arrays, their length, and the value.
struct setting {
  int start;
  int count;
  int value;

  friend std::ostream& operator<<(std::ostream& out, const setting& given) {
    return out << given.count << " elements from " << given.start << ", with " << given.value;
  }
};

/// An algorithm's arrays on the device, and what its reference makes of the same ones on the host.
class trial {
 public:
  explicit trial(const algorithm& tried) : tried_(tried) {}

  [[nodiscard]] const impulse::stream& stream() const { return stream_; }
  [[nodiscard]] impulse::par_nosync_t policy() const { return impulse::par_nosync.on(stream_); }

  /// Makes the input for a setting, poisons the arrays, and sets the parameters that `late` loads.
  void set(const setting& given);

  /// Queues the copy that fills the arrays. Work that strays to another stream, or runs early, meets poison.
  void queue_input() const;

  [[nodiscard]] known_operands known() const;

  /// Every position, the count and the value are deferred.
  [[nodiscard]] late_operands late(const impulse::par_nosync_t& loader) const;

  [[nodiscard]] verdict untouched() const { return data_.holds({}); }

  /// Whether a result, and the arrays, are the reference's.
  [[nodiscard]] verdict agrees(const outcome& actual) const;

  /// The same for a run under `seq`.
  [[nodiscard]] verdict agrees_serially() const;

 private:
  static constexpr index size = index{6} * capacity;

  [[nodiscard]] host_operands over(std::vector<int>& arrays) const;
  [[nodiscard]] verdict compare(const outcome& actual, const std::vector<int>& arrays) const;

  const algorithm& tried_;
  setting given_{};
  std::vector<int> input_;
  impulse::stream stream_;
  guarded<int> original_{size};
  guarded<int> data_{size};
  guarded<int> parameters_{3};
};

}  // namespace support
