#pragma once

#include <impulse/backend/cpu/find.h>
#include <impulse/backend/seq/find.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/find.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Finds the least `i` below `count` for which `test(inputs + i...)` holds, or else `count`, at a cost that follows
/// `i`. Returns `report(i, count, inputs + i...)` as a `Result`, late on every back end that queues.
///
/// `test` gets positions and not elements, so that it can look at their neighbours. A parallel back end may call it
/// past the match, and more than once at one position. The count may be any late `index`, and is at most `most`.
IMPULSE_EITHER_SIDE
template <class Result, class Context, class Count, class Test, class Report, class... Inputs>
IMPULSE_HOST_DEVICE auto find(Context& context, const Count& count, index most, const Test& test, const Report& report,
                              const Inputs&... inputs) {
  return find_on(context, std::type_identity<Result>{}, count, most, test, report, inputs...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
