/// @file
/// An engine that mixes the bits of two others.
#pragma once

#include <impulse/detail/random_parts.h>

#include <bit>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// The greatest `x << shift_a ^ y << shift_b`, for `x` up to `a` and `y` up to `b`. At the highest bit that both could
/// supply, the one with the lesser shift gives way, and is then free to complement the other in every lower bit.
template <class Word>
constexpr Word greatest_mix(Word a, std::size_t shift_a, Word b, std::size_t shift_b) {
  const std::uint64_t all = greatest_of<Word>;
  const std::uint64_t x = lesser<std::uint64_t>(a, all >> shift_a) << shift_a;
  const std::uint64_t y = lesser<std::uint64_t>(b, all >> shift_b) << shift_b;
  const std::uint64_t below_shared = (x & y) == 0 ? 0 : std::bit_floor(x & y) - 1;
  const std::size_t zeros = lesser(shift_a, shift_b);
  return static_cast<Word>(x | y | below_shared >> zeros << zeros);
}

}  // namespace detail

namespace random {

/// Yields a number of each engine, less its `min` and shifted left, joined by exclusive or.
template <class First, std::size_t FirstShift, class Second, std::size_t SecondShift = 0>
class xor_combine_engine : public detail::with_text_form<xor_combine_engine<First, FirstShift, Second, SecondShift>> {
  using first_word = typename First::result_type;
  using second_word = typename Second::result_type;

 public:
  using base1_type = First;
  using base2_type = Second;
  using result_type = std::conditional_t<(sizeof(first_word) < sizeof(second_word)), second_word, first_word>;

  static constexpr std::size_t shift1 = FirstShift;
  static constexpr std::size_t shift2 = SecondShift;
  static constexpr result_type min = 0;
  static constexpr result_type max =
      detail::greatest_mix<result_type>(detail::draw_span<First>, FirstShift, detail::draw_span<Second>, SecondShift);

  xor_combine_engine() = default;
  IMPULSE_HOST_DEVICE xor_combine_engine(const First& first, const Second& second) : first_(first), second_(second) {}

  /// Gives both engines the same seed.
  IMPULSE_HOST_DEVICE xor_combine_engine(result_type value)
      : first_(static_cast<first_word>(value)), second_(static_cast<second_word>(value)) {}

  IMPULSE_HOST_DEVICE void seed() { *this = xor_combine_engine(); }
  IMPULSE_HOST_DEVICE void seed(result_type value) { *this = xor_combine_engine(value); }

  IMPULSE_HOST_DEVICE result_type operator()() {
    const std::uint64_t a = std::uint64_t{first_()} - detail::least_draw<First>;
    const std::uint64_t b = std::uint64_t{second_()} - detail::least_draw<Second>;
    return static_cast<result_type>(a << FirstShift ^ b << SecondShift);
  }

  /// Skips `count` numbers, as quickly as the two engines can.
  IMPULSE_HOST_DEVICE void discard(unsigned long long count) {
    first_.discard(count);
    second_.discard(count);
  }

  /// The engines that it draws from.
  [[nodiscard]] IMPULSE_HOST_DEVICE const First& base1() const { return first_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE const Second& base2() const { return second_; }

  IMPULSE_HOST_DEVICE bool operator==(const xor_combine_engine& other) const {
    return first_ == other.first_ && second_ == other.second_;
  }

 private:
  friend detail::with_text_form<xor_combine_engine>;

  template <class Stream>
  void save(Stream& out) const {
    detail::write_state(out, first_, second_);
  }

  template <class Stream>
  void restore(Stream& in) {
    detail::read_state(in, first_, second_);
  }

  First first_;
  Second second_;
};

}  // namespace random

using random::xor_combine_engine;

}  // namespace impulse::inline IMPULSE_BUILD
