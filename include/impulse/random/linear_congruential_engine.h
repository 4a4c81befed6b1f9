/// @file
/// The engine that multiplies and adds, modulo a constant.
#pragma once

#include <impulse/detail/random_parts.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// `(a * b + c) % Modulus` of three residues, without overflow. A modulus of zero stands for the range of `Word`.
template <class Word, Word Modulus>
IMPULSE_HOST_DEVICE constexpr Word multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  constexpr std::uint64_t m = Modulus;
  if constexpr ((m & (m - 1)) == 0) {
    return static_cast<Word>((a * b + c) & (m - 1));
  } else if constexpr (m == 0x7fffffff) {
    // 2^31 is 1 modulo this, the usual modulus, so the high half folds onto the low one and nothing is divided.
    const std::uint64_t wide = a * b + c;
    const auto folded = static_cast<std::uint32_t>((wide & m) + (wide >> 31));
    return static_cast<Word>(folded >= m ? folded - m : folded);
  } else if constexpr (m >> 32 == 0) {
    return static_cast<Word>((a * b + c) % m);
  } else {
    // By doubling, since not every device can divide 128 bits.
    for (; a != 0; a >>= 1) {
      if ((a & 1) != 0) c = c >= m - b ? c - (m - b) : c + b;
      b = b >= m - b ? b - (m - b) : b + b;
    }
    return static_cast<Word>(c);
  }
}

}  // namespace detail

namespace random {

/// Yields `x = (A * x + C) % M`, where an `M` of zero stands for the range of `Word`. Its state is one word and it
/// skips ahead in logarithmic time, so each element of a parallel algorithm can afford its own.
template <class Word, Word A, Word C, Word M>
class linear_congruential_engine : public detail::with_text_form<linear_congruential_engine<Word, A, C, M>> {
  static_assert(std::is_unsigned_v<Word> && (M == 0 || (A < M && C < M)),
                "impulse::linear_congruential_engine needs an unsigned type, and constants below the modulus");

 public:
  using result_type = Word;

  static constexpr Word multiplier = A;
  static constexpr Word increment = C;
  static constexpr Word modulus = M;
  static constexpr Word min = C == 0 ? 1 : 0;
  static constexpr Word max = static_cast<Word>(M - 1);
  static constexpr Word default_seed = 1;

  IMPULSE_HOST_DEVICE linear_congruential_engine() { seed(); }
  IMPULSE_HOST_DEVICE explicit linear_congruential_engine(Word value) { seed(value); }

  /// Starts again. A seed that would stay at zero for ever counts as one.
  IMPULSE_HOST_DEVICE void seed(Word value = default_seed) {
    if constexpr (M != 0) value %= M;
    state_ = C == 0 && value == 0 ? Word{1} : value;
  }

  IMPULSE_HOST_DEVICE Word operator()() { return state_ = detail::multiply_add<Word, M>(A, state_, C); }

  /// Skips `count` numbers, in a step for each bit of `count`.
  IMPULSE_HOST_DEVICE void discard(unsigned long long count) {
    // In round k, `scale * x + shift` is the state 2^k steps after x.
    Word scale = A;
    Word shift = C;
    for (; count != 0; count >>= 1) {
      if ((count & 1) != 0) state_ = detail::multiply_add<Word, M>(scale, state_, shift);
      if constexpr (C != 0) shift = detail::multiply_add<Word, M>(scale, shift, shift);
      scale = detail::multiply_add<Word, M>(scale, scale, 0);
    }
  }

  IMPULSE_HOST_DEVICE bool operator==(const linear_congruential_engine& other) const { return state_ == other.state_; }

 private:
  friend detail::with_text_form<linear_congruential_engine>;

  template <class Stream>
  void save(Stream& out) const {
    detail::write_state(out, state_);
  }

  template <class Stream>
  void restore(Stream& in) {
    detail::read_state(in, state_);
    seed(state_);
  }

  Word state_;
};

/// Park and Miller's "minimal standard" of 1988.
using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 2147483647>;

/// The same, with the better multiplier of 1993.
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 2147483647>;

}  // namespace random

using random::linear_congruential_engine, random::minstd_rand, random::minstd_rand0;

}  // namespace impulse::inline IMPULSE_BUILD
