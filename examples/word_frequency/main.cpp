// Prints the most frequent words of a file, by falling count and then in byte order. A word is a run of ASCII letters
// and bytes from 0x80 up, with ASCII folded to lower case.
//
// The host never learns how many words there are, nor how many differ: each call passes its count to the next on the
// device, and the program waits once, for the ranking.
#include "input.h"
#include "words.h"

#include <impulse/buffer.h>
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/fill.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/pinned_vector.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>
#include <impulse/transform.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace word_frequency {

using policy_type = impulse::par_nosync_t;
using tally = std::uint64_t;

/// Every word but the last takes a letter and a separator.
std::size_t most_words_in(std::size_t size) { return (size + 1) / 2; }

/// Queues the whole job, and returns how many of the `top` places there were words to fill.
impulse::deferred<std::ptrdiff_t> rank_words(policy_type policy, text_view text, std::size_t size, std::size_t top,
                                             word* top_words, tally* top_counts) {
  const std::size_t most = most_words_in(size);
  impulse::buffer<word> words(policy, most), runs(policy, most);
  impulse::buffer<tally> counts(policy, most), run_lengths(policy, most);

  // Find the words. Their number is deferred, and its bound sizes the scratch of the calls that follow.
  const impulse::counting_iterator<std::uint64_t> positions(0);
  const auto starts_end =
      impulse::copy_if(policy, positions, positions + std::ptrdiff_t(size), words.begin(), starts_word{text});
  const auto words_end = words.begin() + impulse::at_most(policy, starts_end - words.begin(), most);
  impulse::transform(policy, words.begin(), words_end, words.begin(), word_at{text});

  // Sort them as numbers, and measure the runs. Long words that share a hash may interleave, and cut each other's runs.
  impulse::sort(policy, words.begin(), words_end);
  const auto runs_end = impulse::reduce_by_key(policy, words.begin(), words_end, impulse::constant_iterator<tally>(1),
                                               runs.begin(), run_lengths.begin(), same_word{text})
                            .first;

  // Sort the runs, which are far fewer, by their letters, and join those that were cut.
  impulse::sort_by_key(policy, runs.begin(), runs_end, run_lengths.begin(), in_byte_order{text});
  const auto counts_end = impulse::reduce_by_key(policy, runs.begin(), runs_end, run_lengths.begin(), words.begin(),
                                                 counts.begin(), same_word{text})
                              .second;

  // Rank them. Every sort is stable, so words that tie stay in byte order.
  impulse::sort_by_key(policy, counts.begin(), counts_end, words.begin(), impulse::greater<>{});
  const auto ranked =
      impulse::eval(policy, impulse::minimum<std::ptrdiff_t>{}, counts_end - counts.begin(), std::ptrdiff_t(top));
  const auto filled = impulse::at_most(policy, ranked, top);
  impulse::copy_n(policy, words.begin(), filled, top_words);
  return impulse::copy_n(policy, counts.begin(), filled, top_counts) - top_counts;
}

void print_top_words(const std::string& bytes, std::size_t top) {
  const impulse::stream stream;
  const policy_type policy = impulse::par_nosync.on(stream);
  top = std::min(top, most_words_in(bytes.size()));
  impulse::pinned_vector<word> words(top);
  impulse::pinned_vector<tally> counts(top);

  impulse::buffer<unsigned char> padded(policy, bytes.size() + 2 * text_view::margin);
  const auto letters = padded.begin() + text_view::margin;
  const auto* const first_byte = reinterpret_cast<const unsigned char*>(bytes.data());
  const auto letters_end = impulse::copy_n(policy, first_byte, bytes.size(), letters).get();
  const text_view text(impulse::raw_pointer_cast(letters), bytes.size());

  const auto filled = [&] {
    const impulse::no_wait_scope no_waits;  // a hidden wait would throw
    impulse::fill_n(policy, padded.begin(), text_view::margin, std::uint8_t{0});
    impulse::fill_n(policy, letters_end, text_view::margin, std::uint8_t{0});
    impulse::transform(policy, letters, letters_end, letters, to_letter{});
    return rank_words(policy, text, bytes.size(), top, words.data(), counts.data());
  }();

  const auto lines = static_cast<std::size_t>(filled.get());  // the one wait
  for (std::size_t i = 0; i < lines; ++i) std::cout << counts[i] << ' ' << text.spell(words[i], bytes) << '\n';
}

}  // namespace word_frequency

int main(int argc, char** argv) try {
  using namespace word_frequency;
  const options chosen = parse_options(argc, argv);
  if (chosen.help) {
    std::cout << usage << '\n';
  } else {
    print_top_words(read_text(*chosen.path), chosen.top);
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "word_frequency: " << error.what() << '\n';
  return EXIT_FAILURE;
}
