#pragma once

#include <impulse/backend/cpu/segment_tiles.h>
#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/seq/scan.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class Accumulator, bool Inclusive, class Input, class Output, class Init, class Operator>
void scan_segments(Input input, const segments& all, Output output, const Init& init, const Operator& op) {
  const auto scan_piece = [input, output](index /*segment*/, index begin, index end, const auto& from, bool /*is_last*/,
                                          Operator& own) {
    seq::scan<Accumulator, Inclusive>(input + begin, end - begin, output + begin, from, own);
  };
  cpu::each_piece<Accumulator>(all, input, init, op, scan_piece);
}

template <class Accumulator, bool Inclusive, class Input, class Count, class Segments, class Output, class Init,
          class Operator>
void segmented_scan_on(context& call, std::type_identity<Accumulator> /*unused*/,
                       std::bool_constant<Inclusive> /*unused*/, const Input& input, const Count& /*count*/,
                       const Segments& all, const Output& output, const Init& init, const Operator& op) {
  const auto body = [op](const auto&... resolved) { cpu::scan_segments<Accumulator, Inclusive>(resolved..., op); };
  cpu::submit(call, body, input, all, output, init);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
