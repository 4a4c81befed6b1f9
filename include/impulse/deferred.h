/// @file
/// Results that stay on the device, and the calls that make and use them.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/detail/adaptors.h>
#include <impulse/detail/nearest_index.h>
#include <impulse/distance.h>
#include <impulse/runtime/call.h>

#include <atomic>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Policy, class Function, class... Arguments>
auto evaluate(const char* name, const Policy& policy, const Function& function, const Arguments&... arguments) {
  using result = result_t<Function, unwrapped_t<settled_t<Arguments>>...>;
  const auto body = [](auto& context, const auto& f, const auto&... operands) {
    if constexpr (queued_policy<Policy>) {
      return primitive::evaluate<result>(context, f, operands...);
    } else {
      return result(Function(f)(operands...));
    }
  };
  return detail::call_from_host(name, policy, body, function, arguments...);
}

struct read_element {
  IMPULSE_EITHER_SIDE
  template <class Iterator>
  IMPULSE_HOST_DEVICE iterator_value_t<Iterator> operator()(const Iterator& at) const {
    return *at;
  }
};

struct clamp_count {
  index capacity;
  index* alarm;

  template <class Integer>
  IMPULSE_HOST_DEVICE index operator()(Integer value) const {
    const index count = nearest_index<Integer>{}(value);
    if (count <= capacity) return count;
#if defined(IMPULSE_DEVICE_PASS)
    *static_cast<volatile index*>(alarm) = count;
#else
    std::atomic_ref(*alarm).store(count);
#endif
    return capacity;
  }
};

}  // namespace detail

/// Computes `function(arguments...)` in stream order, from the values of those arguments that are deferred.
template <execution_policy Policy, class Function, class... Arguments>
auto eval(Policy policy, Function function, const Arguments&... arguments) {
  return detail::evaluate("eval", policy, function, arguments...);
}

/// The element at a position, read in stream order. It is how a value comes from the user's own kernel, and how a plan
/// takes a parameter.
template <execution_policy Policy, detail::position Position>
auto load(Policy policy, Position at) {
  return detail::evaluate("load", policy, detail::read_element{}, at);
}

/// Writes a value, deferred or not, to a position, in stream order.
template <execution_policy Policy, class T, detail::position Position>
void store(Policy policy, const T& value, Position at) {
  const auto body = [](auto& context, const auto& stored, const auto& to) {
    detail::primitive::transform<64>(context, detail::index{1}, identity<>{}, to,
                                     detail::compose<detail::repeating>(stored));
  };
  detail::call_from_host("store", policy, body, value, at);
}

/// Makes a count of an integer, by giving it a bound. A negative one counts as zero. One past `capacity` is clamped, so
/// that nothing is written out of range, and `capacity_exceeded` is thrown: by the next wait under `par_nosync`, and
/// else at once.
template <execution_policy Policy, detail::amount Integer, std::integral Capacity>
auto at_most([[maybe_unused]] Policy policy, const Integer& value, Capacity capacity) {
  const detail::named_call named("at_most");
  if (std::cmp_less(capacity, 0)) throw std::invalid_argument("impulse::at_most: the capacity is negative");
  // Far above any memory, and low enough that sums of bounds cannot overflow.
  const detail::index most = detail::lesser(detail::nearest_index<Capacity>{}(capacity), detail::index{1} << 56);
  if constexpr (detail::deferring_policy<Policy>) {
    [[maybe_unused]] const typename Policy::runtime::call_scope scope;
    detail::deferring_call queued(policy);
    const auto body = [most](auto& context, const detail::clamp_count& clamp, const auto& integer) {
      return detail::count_in(detail::primitive::evaluate<detail::index>(context, clamp, integer).cell, most);
    };
    return queued.run(body, detail::clamp_count{most, queued.arm_alarm(most)}, queued.lower(value));
  } else {
    const detail::index count = detail::nearest_index<detail::settled_t<Integer>>{}(detail::settle(value));
    if (count > most) {
      throw capacity_exceeded("impulse::at_most", static_cast<std::size_t>(count), static_cast<std::size_t>(most));
    }
    return count;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD
