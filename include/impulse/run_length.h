/// @file
/// Runs of equal elements, to and from a value and a length each.
#pragma once

#include <impulse/backend/expand.h>
#include <impulse/backend/reduce_by_key.h>
#include <impulse/deferred.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// The size of a decoded output, for a caller that waits for it: negated if it is too much.
struct total_or_excess {
  IMPULSE_HOST_DEVICE index operator()(index total, index capacity) const { return total <= capacity ? total : -total; }
};

struct total_or_alarm {
  index* alarm;

  IMPULSE_HOST_DEVICE index operator()(index total, index capacity) const {
    return clamp_count{capacity, alarm}(total);
  }
};

template <class Policy, class Values, class Lengths, class Output>
auto queue_decoding(const Policy& policy, const Values& values, const Lengths& lengths, const Output& output) {
  const named_call named("run_length_decode");
  [[maybe_unused]] const typename Policy::runtime::call_scope scope;
  deferring_call queued(policy);
  const auto room = queued.lower(output);
  const auto body = [](auto& context, const auto& runs, const auto& repeats, const auto& to, total_or_alarm report) {
    const auto total = primitive::expand(context, runs.first, repeats, runs.count, to.first, to.count, report);
    return advanced{to.first, count_in(total.cell, bound(to.count))};
  };
  return queued.run(body, queued.lower(values), queued.lower(lengths), room,
                    total_or_alarm{queued.arm_alarm(bound(room.count))});
}

IMPULSE_EITHER_SIDE
template <class Policy, class Values, class Lengths, class Output>
IMPULSE_HOST_DEVICE auto decode_and_wait(const Policy& policy, const Values& values, const Lengths& lengths,
                                         const Output& output) {
  const auto body = [](auto& context, const auto& runs, const auto& repeats, const auto& to) {
    return primitive::expand(context, runs.first, repeats, runs.count, to.first, to.count, total_or_excess{});
  };
  const index total = detail::call("run_length_decode", policy, body, values, lengths, output);
  const auto room = detail::settle(output);
  if (total < 0) {
#if defined(IMPULSE_DEVICE_PASS)
    vendor::trap();
#else
    throw capacity_exceeded("impulse::run_length_decode", static_cast<std::size_t>(-total),
                            static_cast<std::size_t>(room.count));
#endif
  }
  return detail::conclude(advanced{room.first, total}, none{});
}

}  // namespace detail

/// For each run of consecutive elements that are `equal`, writes its first element and its length. Returns the ends of
/// both outputs.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position ValuesOutput,
          detail::position LengthsOutput, class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto run_length_encode(Policy policy, First first, Last last, ValuesOutput values_output,
                                           LengthsOutput lengths_output, Equal equal = Equal()) {
  using length =
      std::conditional_t<detail::narrow_integer<detail::value_at<LengthsOutput>>, std::uint32_t, detail::index>;
  const auto body = [](auto& context, const auto& input, const auto& values_to, const auto& lengths_to,
                       const auto& same) {
    const auto runs = detail::primitive::reduce_by_key<length>(context, input.first, constant_iterator<length>(1),
                                                               input.count, values_to, lengths_to, same, plus<>{});
    return detail::both{detail::advanced{values_to, runs}, detail::advanced{lengths_to, runs}};
  };
  return detail::call("run_length_encode", policy, body, detail::range{first, last}, values_output, lengths_output,
                      equal);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto run_length_encode(First first, Rest... rest) {
  return impulse::run_length_encode(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes each element of `[first, last)` as many times as its length says, which may be none; a negative length counts
/// as zero. The work is spread evenly, whatever the lengths. Returns the end of what it wrote.
///
/// If the lengths add up to more than `[output_first, output_last)` holds, that range is filled, nothing is written
/// past it, and `capacity_exceeded` is thrown, with the sum as its `needed()`: by the next wait under `par_nosync`, and
/// else at once. Inside a kernel that ends the kernel with an error.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Lengths,
          detail::position OutputFirst, detail::end_of<OutputFirst> OutputLast>
IMPULSE_HOST_DEVICE auto run_length_decode(Policy policy, First first, Last last, Lengths lengths,
                                           OutputFirst output_first, OutputLast output_last) {
  static_assert(std::integral<detail::value_at<Lengths>>, "impulse::run_length_decode: the lengths must be integers");
  const detail::range values{first, last};
  const detail::range output{output_first, output_last};
  if constexpr (detail::deferring_policy<Policy>) {
    return detail::queue_decoding(policy, values, lengths, output);
  } else {
    return detail::decode_and_wait(policy, values, lengths, output);
  }
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto run_length_decode(First first, Rest... rest) {
  return impulse::run_length_decode(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
