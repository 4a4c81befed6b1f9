/// @file
/// Tausworthe's shift-register engine.
#pragma once

#include <impulse/detail/random_parts.h>

namespace impulse::inline IMPULSE_BUILD {
namespace random {

/// Runs the recurrence of the trinomial `x^K + x^Q + 1` on the top `K` bits of a word of `W`, by `S` bits a number.
/// It is weak alone, and meant for an `xor_combine_engine`. A seed needs one of those `K` bits set.
template <class Word, std::size_t W, std::size_t K, std::size_t Q, std::size_t S>
class linear_feedback_shift_engine : public detail::with_text_form<linear_feedback_shift_engine<Word, W, K, Q, S>> {
  static_assert(std::is_unsigned_v<Word> && W <= 8 * sizeof(Word) && K <= W && Q < K && S < K,
                "impulse::linear_feedback_shift_engine needs an unsigned type of W bits or more, and Q, S < K <= W");

 public:
  using result_type = Word;

  static constexpr std::size_t word_size = W;
  static constexpr std::size_t exponent1 = K;
  static constexpr std::size_t exponent2 = Q;
  static constexpr std::size_t step_size = S;
  static constexpr Word min = 0;
  static constexpr Word max = detail::low_bits<Word, W>;
  static constexpr Word default_seed = static_cast<Word>(341);

  linear_feedback_shift_engine() = default;
  IMPULSE_HOST_DEVICE explicit linear_feedback_shift_engine(Word value) : state_(value) {}

  IMPULSE_HOST_DEVICE void seed(Word value = default_seed) { state_ = value; }

  IMPULSE_HOST_DEVICE Word operator()() {
    const std::uint64_t bits = state_;
    const std::uint64_t survivors = bits >> (W - K) << (W - K + S);
    const std::uint64_t feedback = ((bits ^ bits << Q) & max) >> (K - S);
    return state_ = static_cast<Word>((survivors ^ feedback) & max);
  }

  /// Skips `count` numbers, one by one.
  IMPULSE_HOST_DEVICE void discard(unsigned long long count) {
    while (count-- != 0) (*this)();
  }

  IMPULSE_HOST_DEVICE bool operator==(const linear_feedback_shift_engine& other) const {
    return state_ == other.state_;
  }

 private:
  friend detail::with_text_form<linear_feedback_shift_engine>;

  template <class Stream>
  void save(Stream& out) const {
    detail::write_state(out, state_);
  }

  template <class Stream>
  void restore(Stream& in) {
    detail::read_state(in, state_);
  }

  Word state_ = default_seed;
};

}  // namespace random

using random::linear_feedback_shift_engine;

}  // namespace impulse::inline IMPULSE_BUILD
