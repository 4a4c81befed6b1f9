// Words as 64-bit numbers, so that a sort of bare numbers, the fastest kind, brings equal words together.
#pragma once

#include <impulse/functional.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

namespace word_frequency {

/// A word of up to eight letters is those letters, the first in the top byte. A longer one is two zero bits, which no
/// letter starts with, then a hash, then its position in the text. The hash only makes equal words likely to meet:
/// every comparison reads the letters.
using word = std::uint64_t;

/// A byte as a letter: ASCII in lower case, a byte from 0x80 up as it is, and zero for whatever separates words.
struct to_letter {
  IMPULSE_HOST_DEVICE unsigned char operator()(unsigned char byte) const {
    const auto lower = static_cast<unsigned char>(byte | 0x20);
    if (byte >= 0x80) return byte;
    return lower >= 'a' && lower <= 'z' ? lower : 0;
  }
};

/// A view of letters that have `margin` zeros on each side.
class text_view {
 public:
  static constexpr int margin = 8;

  text_view(const unsigned char* letters, std::size_t size)
      : letters_(letters), position_bits_(static_cast<int>(std::bit_width(size))) {}

  [[nodiscard]] IMPULSE_HOST_DEVICE bool starts_word(std::uint64_t position) const {
    const unsigned char* at = letters_ + position;
    return (at[0] != 0) & (at[-1] == 0);
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE word word_at(std::uint64_t position) const {
    const unsigned char* at = letters_ + position;
    const word head = pack(at);
    if (!is_full(head) || at[8] == 0) return head;
    word hash = head * golden_ratio;
    for (int offset = 8; offset < hashed_letters; offset += 8) {
      const word part = pack(at + offset);
      hash = (hash ^ (hash >> 32) ^ part) * golden_ratio;
      if (!is_full(part)) break;
    }
    return (hash >> 2 >> position_bits_ << position_bits_) | position;
  }

  /// Negative, zero or positive, as `a` comes before `b` in byte order, is the same word, or comes after it. It reads
  /// no further than the shorter one, so a merge sort costs at most the size of the text for each of its levels.
  [[nodiscard]] IMPULSE_HOST_DEVICE int compare(word a, word b) const {
    if (a == b) return 0;
    for (std::uint64_t offset = 0;; offset += 8) {
      const word from_a = part_of(a, offset);
      const word from_b = part_of(b, offset);
      if (from_a != from_b) return from_a < from_b ? -1 : 1;
      if (!is_full(from_a)) return 0;
    }
  }

  /// The letters of a word, for the host, which has the `bytes` that the text was made from.
  [[nodiscard]] std::string spell(word spelled, const std::string& bytes) const {
    std::string letters;
    if (is_short(spelled)) {
      for (; spelled != 0; spelled <<= 8) letters += static_cast<char>(spelled >> 56);
    } else {
      const auto* at = reinterpret_cast<const unsigned char*>(bytes.c_str()) + position_of(spelled);
      while (const unsigned char letter = to_letter{}(*at++)) letters += static_cast<char>(letter);
    }
    return letters;
  }

 private:
  static constexpr word golden_ratio = 0x9e3779b97f4a7c15;
  static constexpr int hashed_letters = 64;  // so that no one thread has to read the whole of a huge word

  /// Eight letters, or those before the end of the word. It has no branch, since lengths cannot be predicted.
  IMPULSE_HOST_DEVICE static word pack(const unsigned char* at) {
    constexpr word top_bits = 0x8080808080808080;
    const word bytes = word{at[0]} << 56 | word{at[1]} << 48 | word{at[2]} << 40 | word{at[3]} << 32 |
                       word{at[4]} << 24 | word{at[5]} << 16 | word{at[6]} << 8 | word{at[7]};
    word ended = ~(bytes | bytes << 1) & top_bits;  // every letter has one of its top two bits set
    for (int shift = 8; shift < 64; shift *= 2) ended |= ended >> shift;
    return bytes & ~((ended >> 7) * 0xff);
  }

  IMPULSE_HOST_DEVICE static bool is_full(word part) { return (part & 0xff) != 0; }
  IMPULSE_HOST_DEVICE static bool is_short(word any) { return any >> 62 != 0; }

  [[nodiscard]] IMPULSE_HOST_DEVICE std::uint64_t position_of(word long_word) const {
    return long_word & ((word{1} << position_bits_) - 1);
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE word part_of(word any, std::uint64_t offset) const {
    if (is_short(any)) return offset == 0 ? any : 0;
    return pack(letters_ + position_of(any) + offset);
  }

  const unsigned char* letters_;
  int position_bits_;
};

struct starts_word {
  text_view text;
  IMPULSE_HOST_DEVICE bool operator()(std::uint64_t position) const { return text.starts_word(position); }
};

struct word_at {
  text_view text;
  IMPULSE_HOST_DEVICE word operator()(std::uint64_t position) const { return text.word_at(position); }
};

struct same_word {
  text_view text;
  IMPULSE_HOST_DEVICE bool operator()(word a, word b) const { return text.compare(a, b) == 0; }
};

struct in_byte_order {
  text_view text;
  IMPULSE_HOST_DEVICE bool operator()(word a, word b) const { return text.compare(a, b) < 0; }
};

}  // namespace word_frequency
