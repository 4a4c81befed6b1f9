#pragma once

#include <impulse/backend/cpu/fold.h>
#include <impulse/backend/cpu/marks.h>
#include <impulse/backend/cpu/submit.h>

#include <optional>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// The runs that began before some tile. The last of them is still open: its value has yet to be written.
template <class Accumulator>
struct runs_so_far {
  index count = 0;
  std::optional<Accumulator> open;
};

/// A run's key is written by the tile where it begins, and its value by the tile where the next run does.
template <class Accumulator, class Keys, class Values, class KeysOutput, class ValuesOutput, class Operator>
void reduce_tile_by_key(chain::link link, runs_so_far<Accumulator>& runs, const marks& heads, Keys keys, Values values,
                        index size, KeysOutput keys_output, ValuesOutput values_output, Operator op) {
  const auto fold = [&](index first, index last) { return cpu::fold<Accumulator>(values + first, last - first, op); };
  const index count = heads.count();
  Accumulator tail = fold(count > 0 ? heads[count - 1] : 0, size);
  auto before = link.in_turn([&]() -> runs_so_far<Accumulator> {
    if (count > 0) return std::exchange(runs, {runs.count + count, std::move(tail)});
    seq::absorb(*runs.open, std::move(tail), op);
    return {};
  });
  if (count == 0) return;
  if (before.open) {
    if (heads[0] > 0) seq::absorb(*before.open, fold(0, heads[0]), op);
    seq::write(values_output + (before.count - 1), std::move(*before.open));
  }
  for (index run = 0; run < count; ++run) {
    seq::write(keys_output + (before.count + run), *(keys + heads[run]));
    if (run + 1 < count) seq::write(values_output + (before.count + run), fold(heads[run], heads[run + 1]));
  }
}

template <class Accumulator, class Keys, class Values, class KeysOutput, class ValuesOutput, class Equal,
          class Operator>
index reduce_by_key(Keys keys, Values values, index count, KeysOutput keys_output, ValuesOutput values_output,
                    const Equal& equal, const Operator& op) {
  runs_so_far<Accumulator> runs;
  chain::run(count, [&](chain::link link, index first, index size) {
    const marks heads(0, size, [own = equal, keys, first](index i) mutable {
      return first + i == 0 || !own(*(keys + (first + i - 1)), *(keys + (first + i)));
    });
    cpu::reduce_tile_by_key(link, runs, heads, keys + first, values + first, size, keys_output, values_output, op);
  });
  if (runs.open) seq::write(values_output + (runs.count - 1), std::move(*runs.open));
  return runs.count;
}

template <class Accumulator, class Keys, class Values, class Count, class KeysOutput, class ValuesOutput, class Equal,
          class Operator>
late_count reduce_by_key_on(context& call, std::type_identity<Accumulator> /*unused*/, const Keys& keys,
                            const Values& values, const Count& count, const KeysOutput& keys_output,
                            const ValuesOutput& values_output, const Equal& equal, const Operator& op) {
  const auto body = [equal, op](const auto&... resolved) {
    return cpu::reduce_by_key<Accumulator>(resolved..., equal, op);
  };
  return count_in(cpu::submit_for<index>(call, body, keys, values, count, keys_output, values_output),
                  detail::bound(count));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
