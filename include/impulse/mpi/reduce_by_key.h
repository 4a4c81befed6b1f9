/// @file
/// Folds each run of equal keys in a sequence that is spread across ranks.
#pragma once

#include <impulse/backend/reduce_by_key.h>
#include <impulse/find.h>
#include <impulse/functional/function_objects.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/mpi/detail/totals.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail::distributed {

/// What the other ranks need to know of one that has elements.
template <class Key, class Accumulator>
struct outline {
  Key first_key;
  Key last_key;
  Accumulator first_run;
  bool is_one_run;
};

template <class Key, class Accumulator>
struct make_outline {
  Accumulator first_run;
  bool is_one_run;

  IMPULSE_EITHER_SIDE
  template <class Keys>
  IMPULSE_HOST_DEVICE outline<Key, Accumulator> operator()(Keys keys, index count) const {
    return {static_cast<Key>(*keys), static_cast<Key>(*(keys + (count - 1))), first_run, is_one_run};
  }
};

/// Whether a run starts `steps` keys from `origin`, going in `direction`.
template <class Keys, class Equal>
struct starts_run {
  Keys keys;
  mutable Equal equal;
  index origin;
  index direction;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE bool operator()(index steps) const {
    const Keys at = keys + (origin + direction * steps);
    return !equal(*(at + index{-1}), *at);
  }
};

/// Whether the first run of the rank with this outline began on an earlier rank.
template <class Equal>
struct continues_run {
  Equal equal;

  IMPULSE_EITHER_SIDE
  template <class Outline>
  IMPULSE_HOST_DEVICE bool operator()(const Outline* own) {
    return static_cast<bool>(equal(own[-1].last_key, own->first_key));
  }
};

/// Writes a rank's last run, after the `runs` before it, with all that later ranks have of it. Returns their number.
template <class Accumulator, class Equal, class Operator>
struct close_last_run {
  Accumulator sum;
  continues_run<Equal> continues;
  Operator op;

  IMPULSE_EITHER_SIDE
  template <class Outline, class Keys, class KeysOutput, class ValuesOutput>
  IMPULSE_HOST_DEVICE index operator()(const Outline* later, const Outline* end, Keys key, KeysOutput keys_output,
                                       ValuesOutput values_output, index runs) {
    for (bool open = true; open && later != end && continues(later); ++later) {
      seq::absorb(sum, later->first_run, op);
      open = later->is_one_run;
    }
    seq::write(keys_output + runs, *key);
    seq::write(values_output + runs, sum);
    return runs + 1;
  }
};

/// Where the first run of at least one key ends, and where the last one starts.
struct outer_runs {
  index first_end = 0;
  index last_start = 0;

  outer_runs() = default;

  template <class Policy, class Keys, class Equal>
  outer_runs(const Policy& policy, const Keys& keys, index count, const Equal& equal) {
    auto base = [&] {
      if constexpr (queued_policy<Policy>) {
        return detail::unwrap(keys);
      } else {
        return keys;
      }
    }();
    const auto steps_to_a_start = [&](index origin, index direction) {
      const counting_iterator<index> zero(0);
      const starts_run<decltype(base), Equal> test{base, equal, origin, direction};
      return static_cast<index>(impulse::find_if(policy, zero, zero + (count - 1), test) - zero);
    };
    first_end = 1 + steps_to_a_start(1, 1);
    if (first_end < count) last_start = count - 1 - steps_to_a_start(count - 1, -1);
  }
};

/// A rank folds its last run apart from the others, so that the later ranks' shares join it in the accumulator's type,
/// and the output is never read.
template <class Accumulator, class Policy, class Keys, class Values, class KeysOutput, class ValuesOutput, class Equal,
          class Operator>
index reduce_runs(collective& call, const Policy& policy, const Keys& keys, index count, const Values& values,
                  const KeysOutput& keys_output, const ValuesOutput& values_output, const Equal& equal,
                  const Operator& op) {
  using key = iterator_value_t<Keys>;
  using summary = outline<key, Accumulator>;
  outer_runs own;
  std::optional<Accumulator> last_run;
  auto all = call.gather(call.step([&]() -> std::optional<summary> {
    if (count == 0) return std::nullopt;
    own = outer_runs(policy, keys, count, equal);
    const auto fold = [&](index first, index last) {
      return *distributed::total_of<Accumulator>(policy, values + first, last - first, op);
    };
    const make_outline<key, Accumulator> make{fold(0, own.first_end), own.first_end == count};
    last_run.emplace(make.is_one_run ? make.first_run : fold(own.last_start, count));
    return distributed::evaluate<summary>(policy, make, keys, count);
  }));

  std::optional<mirror<summary, Policy>> outlines;
  index start = 0;  // of the first run that begins on this rank
  const auto body = [&](auto& context) {
    const auto runs = primitive::reduce_by_key<Accumulator>(
        context, keys + start, values + start, own.last_start - start, keys_output, values_output, equal, op);
    const summary* const first = outlines->device();
    return distributed::evaluate_in<index>(
        context, close_last_run<Accumulator, Equal, Operator>{*last_run, {equal}, op}, first + all.earlier + 1,
        first + outlines->size(), keys + own.last_start, keys_output, values_output, runs);
  };
  auto room = call.step([&] {
    if (count > 0) {
      const summary* const mine = outlines.emplace(policy, std::move(all.items)).upload() + all.earlier;
      if (all.earlier > 0 && distributed::evaluate<bool>(policy, continues_run<Equal>{equal}, mine)) {
        start = own.first_end;
      }
    }
    return reservation(policy, start < count ? distributed::scratch_of(policy, body) : 0);
  });
  return call.step([&] { return start < count ? room.run(body) : 0; });
}

}  // namespace detail::distributed

namespace mpi {

/// For each run of consecutive keys that are `equal`, over all ranks, writes its first key and the fold of its values,
/// as `impulse::reduce_by_key` does. A run may span any number of ranks, and is written by the one where it begins; so
/// a rank writes no more than it would alone, and perhaps nothing. Returns the ends of this rank's outputs.
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::position KeysOutput, detail::position ValuesOutput, class Equal = equal_to<>, class Operator = plus<>>
auto reduce_by_key(Policy policy, MPI_Comm communicator, First first, Last last, Values values, KeysOutput keys_output,
                   ValuesOutput values_output, Equal equal = Equal(), Operator op = Operator()) {
  using value = detail::value_at<Values>;
  using accumulator = detail::running_t<Operator, value, value, detail::settled_t<ValuesOutput>>;
  if constexpr (!std::same_as<accumulator, detail::none>) {
    detail::distributed::collective call("mpi::reduce_by_key", communicator);
    const auto [keys, folded, keys_to, values_to] = call.step([&] {
      return std::make_tuple(detail::settle(detail::range{first, last}), detail::settle(values),
                             detail::settle(keys_output), detail::settle(values_output));
    });
    const detail::index runs = detail::distributed::reduce_runs<accumulator>(
        call, detail::distributed::blocking(policy), keys.first, keys.count, folded, keys_to, values_to, equal, op);
    return impulse::make_pair(keys_to + runs, values_to + runs);
  }
}

}  // namespace mpi
}  // namespace impulse::inline IMPULSE_BUILD
