#pragma once

#include <impulse/backend/cpu/fold.h>
#include <impulse/backend/cpu/marks.h>
#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/number_order.h>
#include <impulse/backend/seq/reduce_by_key.h>
#include <impulse/functional/function_objects.h>

#include <functional>
#include <optional>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// The runs that began before some tile. The last of them is still open: its value has yet to be written.
template <class Accumulator>
struct runs_so_far {
  index count = 0;
  std::optional<Accumulator> open;
};

/// Whether a fold is a sum of integers, which can be undone.
template <class Accumulator, class Operator>
concept integer_sum = number<Accumulator> && std::integral<Accumulator> && !std::same_as<Accumulator, bool> &&
                      (std::same_as<Operator, plus<>> || std::same_as<Operator, plus<Accumulator>> ||
                       std::same_as<Operator, std::plus<>> || std::same_as<Operator, std::plus<Accumulator>>);

/// Writes the sum of each run but the last as the difference of two running sums, so that no loop ends with a run.
template <class Accumulator, class Values, class Output>
void sum_short_runs(Values values, const marks& heads, Output output) {
  using bits = bits_t<Accumulator>;  // which may wrap
  constexpr index block = 2048;
  const index end = heads[heads.count() - 1];
  bits running = 0;
  bits written = 0;
  for (index first = heads[0], run = 1; first < end; first += block) {
    const index size = lesser(block, end - first);
    bits sums[block];
    for (index i = 0; i < size; ++i) {
      running = static_cast<bits>(running + static_cast<bits>(static_cast<Accumulator>(*(values + (first + i)))));
      sums[i] = running;
    }
    for (; run < heads.count() && heads[run] <= first + size; ++run, ++output) {
      const bits sum = sums[heads[run] - first - 1];
      seq::write(output, static_cast<Accumulator>(sum - std::exchange(written, sum)));
    }
  }
}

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
  cpu::gather(keys, heads, keys_output + before.count);
  if constexpr (integer_sum<Accumulator, Operator>) {
    constexpr index short_run = 64;  // beyond it, a mispredicted end costs less than the running sums do
    if (count * short_run > size) return cpu::sum_short_runs<Accumulator>(values, heads, values_output + before.count);
  }
  for (index run = 0; run + 1 < count; ++run) {
    seq::write(values_output + (before.count + run), fold(heads[run], heads[run + 1]));
  }
}

template <class Accumulator, class Keys, class Values, class KeysOutput, class ValuesOutput, class Equal,
          class Operator>
index reduce_by_key(Keys keys, Values values, index count, KeysOutput keys_output, ValuesOutput values_output,
                    const Equal& equal, const Operator& op) {
  // In place, a tile would write over what an earlier one has yet to read.
  if (count <= 2 * tile_items || cpu::starts_together(keys, keys_output) ||
      cpu::starts_together(values, values_output)) {
    seq::context alone;
    return reduce_by_key_on(alone, std::type_identity<Accumulator>{}, keys, values, count, keys_output, values_output,
                            equal, op);
  }
  runs_so_far<Accumulator> runs;
  chain::run(count, [&](chain::link link, index first, index size) {
    const marks heads(cpu::heads_of_runs(keys, first, size, equal));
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
