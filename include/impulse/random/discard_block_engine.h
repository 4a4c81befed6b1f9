/// @file
/// An engine that keeps only some of another's numbers.
#pragma once

#include <impulse/detail/random_parts.h>

namespace impulse::inline IMPULSE_BUILD {
namespace random {

/// Yields the first `Used` of every `Block` numbers of `Engine`.
template <class Engine, std::size_t Block, std::size_t Used>
class discard_block_engine : public detail::with_text_form<discard_block_engine<Engine, Block, Used>> {
  static_assert(0 < Used && Used <= Block, "impulse::discard_block_engine must use some of a block, and at most all");

 public:
  using base_type = Engine;
  using result_type = typename Engine::result_type;

  static constexpr std::size_t block_size = Block;
  static constexpr std::size_t used_block = Used;
  static constexpr result_type min = Engine::min;
  static constexpr result_type max = Engine::max;

  discard_block_engine() = default;
  IMPULSE_HOST_DEVICE explicit discard_block_engine(const Engine& source) : source_(source) {}
  IMPULSE_HOST_DEVICE explicit discard_block_engine(result_type value) : source_(value) {}

  IMPULSE_HOST_DEVICE void seed() { *this = discard_block_engine(); }
  IMPULSE_HOST_DEVICE void seed(result_type value) { *this = discard_block_engine(value); }

  IMPULSE_HOST_DEVICE result_type operator()() {
    if (taken_++ == Used) {
      source_.discard(Block - Used);
      taken_ = 1;
    }
    return source_();
  }

  /// Skips `count` numbers, as quickly as the source can.
  IMPULSE_HOST_DEVICE void discard(unsigned long long count) {
    if (count == 0) return;
    const unsigned long long gaps = (taken_ + count - 1) / Used;
    source_.discard(count + gaps * (Block - Used));
    taken_ = taken_ + count - gaps * Used;
  }

  /// The engine that it draws from.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Engine& base() const { return source_; }

  IMPULSE_HOST_DEVICE bool operator==(const discard_block_engine& other) const {
    return taken_ == other.taken_ && source_ == other.source_;
  }

 private:
  friend detail::with_text_form<discard_block_engine>;

  template <class Stream>
  void save(Stream& out) const {
    detail::write_state(out, source_, taken_);
  }

  template <class Stream>
  void restore(Stream& in) {
    detail::read_state(in, source_, taken_);
    if (taken_ > Used) in.setstate(Stream::failbit);
  }

  Engine source_;
  std::size_t taken_ = 0;  ///< from this block, whose rest is skipped only when the next number is drawn
};

}  // namespace random

using random::discard_block_engine;

}  // namespace impulse::inline IMPULSE_BUILD
