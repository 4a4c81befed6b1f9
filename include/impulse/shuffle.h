/// @file
/// Puts a range in a random order.
#pragma once

#include <impulse/backend/select.h>
#include <impulse/detail/bijection.h>
#include <impulse/detail/count_from.h>
#include <impulse/detail/staging.h>
#include <impulse/iterator/transform_output_iterator.h>
#include <impulse/random.h>  // as Thrust's does
#include <impulse/runtime/call.h>

#include <new>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

// A shuffle is a selection. The cipher permutes a power of two of places, and those of its images that lie inside the
// range, in order, say where each output comes from.

struct cipher_places {
  IMPULSE_HOST_DEVICE index operator()(index count) const { return index{1} << cipher_width(count); }
};

/// The image of a place, or -1 where that is outside the range.
struct shuffle_source {
  round_keys keys;
  index count;
  int bits;

  IMPULSE_HOST_DEVICE index operator()(index place) const {
    const index image = encipher(place, bits, keys);
    return image < count ? image : -1;
  }
};

struct is_source {
  IMPULSE_HOST_DEVICE bool operator()(index source) const { return source >= 0; }
};

struct listing_sources {
  IMPULSE_HOST_DEVICE auto operator()(const round_keys& keys, index count) const {
    return transforming{}(counting_iterator<index>(0), shuffle_source{keys, count, cipher_width(count)});
  }
};

template <class Input>
struct fetch_source {
  Input input;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE decltype(auto) operator()(index source) const { return input[source]; }
};

struct fetching_sources {
  IMPULSE_EITHER_SIDE
  template <class Input, class Output>
  IMPULSE_HOST_DEVICE auto operator()(const Input& input, const Output& output) const {
    return impulse::make_transform_output_iterator(output, fetch_source<Input>{input});
  }
};

IMPULSE_EITHER_SIDE
template <class Context, class Input, class Count, class Output>
IMPULSE_HOST_DEVICE void write_shuffled(Context& context, const Input& input, const Count& count, const Output& output,
                                        const round_keys& keys) {
  const auto sources = detail::compose<listing_sources>(keys, count);
  const index most = cipher_places{}(bound(count));
  if constexpr (serial<Context>) {
    primitive::select(context, sources, none{}, most, fetching_sources{}(input, output), is_source{});
  } else {
    primitive::select(context, sources, none{}, detail::count_from(context, most, cipher_places{}, count),
                      detail::compose<fetching_sources>(detail::resolve_early(input), output), is_source{});
  }
}

struct construct_spare {
  IMPULSE_EITHER_SIDE
  template <class Iterator, class T>
  IMPULSE_HOST_DEVICE void operator()(index i, const Iterator& first, T* spare) const {
    ::new (static_cast<void*>(spare + i)) T(first[i]);
  }
};

struct destroy_spare {
  IMPULSE_EITHER_SIDE
  template <class T>
  IMPULSE_HOST_DEVICE void operator()(index i, T* spare) const {
    spare[i].~T();
  }
};

template <class Context, class Iterator, class Count>
void shuffle_from_scratch(Context& context, const Iterator& first, const Count& count, const round_keys& keys) {
  using element = element_t<Iterator>;
  auto&& staged = detail::with_scratch(context);
  element* const spare = staged.template scratch<element>(bound(count));
  if constexpr (std::is_trivially_copyable_v<element>) {
    primitive::transform<0>(staged, count, identity<>{}, spare, first);
  } else {
    detail::for_each_index(staged, count, construct_spare{}, first, spare);
  }
  detail::write_shuffled(staged, spare, count, first, keys);
  if constexpr (!std::is_trivially_destructible_v<element>)
    detail::for_each_index(staged, count, destroy_spare{}, spare);
}

IMPULSE_EITHER_SIDE
template <class Context, class Iterator, class Count>
IMPULSE_HOST_DEVICE void shuffle_in_place([[maybe_unused]] Context& context, const Iterator& first, const Count& count,
                                          const round_keys& keys) {
  if constexpr (has_scratch<Context>) {
    detail::shuffle_from_scratch(context, first, count, keys);
  } else {
    // Fisher and Yates's exchanges, with the cipher as the source of numbers.
    const auto items = detail::unwrap(first);
    for (index i = 1; i < count; ++i) {
      const index other = encipher(i, 62, keys) % (i + 1);
      const element_t<Iterator> held = items[i];
      items[i] = items[other];
      items[other] = held;
    }
  }
}

}  // namespace detail

/// Puts a random-access range in a pseudo-random order, which depends only on its length and on 24 numbers that are
/// drawn from `generator` during the call. So the order is the same on every back end and the same as Thrust's, and a
/// plan repeats it. It takes scratch for a copy of the range. Device code has none, and gets another order.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Generator>
IMPULSE_HOST_DEVICE void shuffle(Policy policy, First first, Last last, Generator&& generator) {
  const auto body = [](auto& context, const auto& items, const auto& keys) {
    detail::shuffle_in_place(context, items.first, items.count, keys);
  };
  detail::call("shuffle", policy, body, detail::range{first, last}, detail::draw_keys(generator));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, class Generator>
IMPULSE_HOST_DEVICE void shuffle(First first, Last last, Generator&& generator) {
  impulse::shuffle(detail::policy_for<First>(), first, last, generator);
}

/// Copies a random-access range to another that does not overlap it, in the order that `shuffle` gives.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Generator>
IMPULSE_HOST_DEVICE void shuffle_copy(Policy policy, First first, Last last, Output output, Generator&& generator) {
  const auto body = [](auto& context, const auto& input, const auto& to, const auto& keys) {
    detail::write_shuffled(context, input.first, input.count, to, keys);
  };
  detail::call("shuffle_copy", policy, body, detail::range{first, last}, output, detail::draw_keys(generator));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Output, class Generator>
IMPULSE_HOST_DEVICE void shuffle_copy(First first, Last last, Output output, Generator&& generator) {
  impulse::shuffle_copy(detail::policy_for<First, Output>(), first, last, output, generator);
}

}  // namespace impulse::inline IMPULSE_BUILD
