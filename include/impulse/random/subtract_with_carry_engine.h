/// @file
/// Marsaglia and Zaman's lagged subtraction.
#pragma once

#include <impulse/random/linear_congruential_engine.h>

namespace impulse::inline IMPULSE_BUILD {
namespace random {

/// Yields `x[i] = x[i - S] - x[i - R] - borrow`, in words of `W` bits. As in Thrust, each word is seeded from one draw,
/// so beyond 32 bits the numbers are not those of the standard's engine.
template <class Word, std::size_t W, std::size_t S, std::size_t R>
class subtract_with_carry_engine : public detail::with_text_form<subtract_with_carry_engine<Word, W, S, R>> {
  static_assert(std::is_unsigned_v<Word> && 0 < W && W <= 8 * sizeof(Word) && 0 < S && S < R,
                "impulse::subtract_with_carry_engine needs an unsigned type of W bits or more, and 0 < S < R");

 public:
  using result_type = Word;

  static constexpr std::size_t word_size = W;
  static constexpr std::size_t short_lag = S;
  static constexpr std::size_t long_lag = R;
  static constexpr Word min = 0;
  static constexpr Word max = detail::low_bits<Word, W>;
  static constexpr Word default_seed = static_cast<Word>(19780503);

  IMPULSE_HOST_DEVICE subtract_with_carry_engine() { seed(); }
  IMPULSE_HOST_DEVICE explicit subtract_with_carry_engine(Word value) { seed(value); }

  /// Starts again. Zero means the default seed.
  IMPULSE_HOST_DEVICE void seed(Word value = default_seed) {
    linear_congruential_engine<std::uint64_t, 40014, 0, 2147483563> source(value != 0 ? value : Word{default_seed});
    for (Word& word : ring_) word = static_cast<Word>(source() & max);
    oldest_ = 0;
    borrow_ = ring_[R - 1] == 0;
  }

  IMPULSE_HOST_DEVICE Word operator()() {
    const Word recent = word_at(R - S);
    const Word old = word_at(0);
    const auto next = static_cast<Word>((std::uint64_t{recent} - old - (borrow_ ? 1U : 0U)) & max);
    borrow_ = recent < old || (recent == old && borrow_);
    ring_[oldest_] = next;
    oldest_ = place(1);
    return next;
  }

  /// Skips `count` numbers, one by one.
  IMPULSE_HOST_DEVICE void discard(unsigned long long count) {
    while (count-- != 0) (*this)();
  }

  IMPULSE_HOST_DEVICE bool operator==(const subtract_with_carry_engine& other) const {
    std::size_t agreed = 0;
    while (agreed < R && word_at(agreed) == other.word_at(agreed)) ++agreed;
    return agreed == R && borrow_ == other.borrow_;
  }

 private:
  friend detail::with_text_form<subtract_with_carry_engine>;

  [[nodiscard]] IMPULSE_HOST_DEVICE unsigned place(std::size_t after_oldest) const {
    const std::size_t unwound = oldest_ + after_oldest;
    return static_cast<unsigned>(unwound < R ? unwound : unwound - R);
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE Word word_at(std::size_t after_oldest) const { return ring_[place(after_oldest)]; }

  template <class Stream>
  void save(Stream& out) const {
    for (std::size_t i = 0; i < R; ++i) detail::write_state(out, word_at(i)) << ' ';
    detail::write_state(out, borrow_);
  }

  template <class Stream>
  void restore(Stream& in) {
    for (std::size_t i = 0; i < R; ++i) detail::read_state(in, ring_[place(i)]);
    detail::read_state(in, borrow_);
  }

  Word ring_[R];
  unsigned oldest_;
  bool borrow_;
};

/// The source of `ranlux24`.
using ranlux24_base = subtract_with_carry_engine<std::uint32_t, 24, 10, 24>;

/// The source of `ranlux48`.
using ranlux48_base = subtract_with_carry_engine<std::uint64_t, 48, 5, 12>;

}  // namespace random

using random::ranlux24_base, random::ranlux48_base, random::subtract_with_carry_engine;

}  // namespace impulse::inline IMPULSE_BUILD
