#pragma once

#include <impulse/backend/cpu/expand.h>
#include <impulse/backend/evaluate.h>
#include <impulse/backend/scan.h>
#include <impulse/detail/adaptors.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/expand.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail {

/// Puts the zero before the running sums of some lengths, which makes them offsets, and reports their total.
template <class Report>
struct close_offsets {
  Report report;

  IMPULSE_HOST_DEVICE index operator()(index* offsets, index count, index capacity) const {
    offsets[0] = 0;
    return report(offsets[count], capacity);
  }
};

struct segmenting_runs {
  IMPULSE_HOST_DEVICE segments operator()(const index* offsets, index count, index capacity) const {
    return {offsets, count, capacity};
  }
};

namespace primitive {

/// Writes each of `count` values as many times as its length says, or not at all for a negative one, but no more than
/// `capacity` elements in all. Returns the index `report(sum of the lengths, capacity)`, late where the back end
/// queues.
IMPULSE_EITHER_SIDE
template <class Context, class Values, class Lengths, class Count, class Output, class Capacity, class Report>
IMPULSE_HOST_DEVICE auto expand([[maybe_unused]] Context& context, const Values& values, const Lengths& lengths,
                                const Count& count, const Output& output, const Capacity& capacity,
                                const Report& report) {
  if constexpr (serial<Context>) {
    return report(seq::expand(values, lengths, count, output, capacity), capacity);
  } else {
    auto* const offsets = context.template scratch<index>(bound(count) + 1);
    primitive::scan<index, true>(context, detail::compose<transforming>(lengths, nearest_index<element_t<Lengths>>{}),
                                 count, context.measuring() ? offsets : offsets + 1, none{}, add_lengths{});
    const auto total = primitive::evaluate<index>(context, close_offsets<Report>{report}, offsets, count, capacity);
    if (bound(count) > 0 && bound(capacity) > 0) {
      expand_on(context, values, detail::compose<segmenting_runs>(offsets, as_late(count), as_late(capacity)),
                bound(capacity), output);
    }
    return total;
  }
}

}  // namespace primitive
}  // namespace impulse::inline IMPULSE_BUILD::detail
