// The tests of the searches that take a second range.
#pragma once

#include <impulse/detail/first_match.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Whether the pattern starts at a position.
template <class Pattern, class Count, class Equal>
struct starts_pattern {
  Pattern first;
  Count count;
  Equal equal;

  IMPULSE_EITHER_SIDE
  template <class At>
  IMPULSE_HOST_DEVICE bool operator()(At at) {
    Pattern wanted = first;
    fails<Equal&> differs{equal};
    return seq::seek(count, differs, at, wanted) == count;
  }

  template <class Sweep>
  bool may_match(const Sweep& sweep) {
    return count == 0 || sweep([&](const auto& at) { return detail::holds_at(equal, at, first); });
  }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return starts_pattern<unwrapped_t<Pattern>, Count, Equal>{detail::unwrap(first), count, equal};
  }
};

/// Whether an element equals any of the choices.
template <class Choices, class Count, class Equal>
struct among_choices {
  Choices first;
  Count count;
  Equal equal;

  IMPULSE_EITHER_SIDE
  template <class At>
  IMPULSE_HOST_DEVICE bool operator()(const At& at) {
    auto&& element = detail::element_at(at);
    Choices choice = first;
    for (index i = 0; i < count; ++i, ++choice) {
      if (detail::satisfy(equal, element, detail::element_at(choice))) return true;
    }
    return false;
  }

  template <class Sweep>
  bool may_match(const Sweep& sweep) {
    for (index i = 0; i < count; ++i) {
      if (sweep([&, choice = first + i](const auto& at) { return detail::holds_at(equal, at, choice); })) return true;
    }
    return false;
  }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return among_choices<unwrapped_t<Choices>, Count, Equal>{detail::unwrap(first), count, equal};
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
