// Adds rows. Each takes a `prepare` function, which makes a trial's data, names the job that the peers are to do, and
// returns Impulse's way of doing it:
//
//   add_calls("reduce/u32", [](trial& row) {
//     const u32* input = row.input<u32>(shape::uniform);
//     row.against(job::reduce<u32>{input});
//     return [=](auto policy, auto count) { return impulse::reduce(policy, input, input + count); };
//   });
//
// That returns the job's answer, deferred or not, or nothing if the job has none.
#pragma once

#include <harness/rows.h>

#include <impulse/deferred.h>
#include <impulse/plan.h>

#include <memory>

namespace bench {

inline const impulse::stream& stream() {
  static const impulse::stream queue;
  return queue;
}

/// The ways to run a call. Whatever they do before they return a contender is outside the timing.
namespace mode {

inline auto nosync_policy() { return impulse::par_nosync.on(stream()); }

/// Waits for what `queue()` returns, or for the stream if that is nothing.
template <class Queue>
contender awaited(Queue queue) {
  const auto settled = [=] {
    if constexpr (std::is_void_v<decltype(queue())>) {
      queue();
    } else {
      return queue().get();
    }
  };
  return {"Impulse", [=] { return finish(settled, [] { stream().synchronize(); }); }};
}

struct par {
  static constexpr const char* name = "par";

  template <class Call>
  static contender enter(trial& row, Call call) {
    const auto blocking = [=, policy = impulse::par.on(stream()), count = row.count()] { return call(policy, count); };
    return {"Impulse", [=] { return finish(blocking, [] {}); }};
  }
};

struct par_nosync {
  static constexpr const char* name = "par_nosync";

  template <class Call>
  static contender enter(trial& row, Call call) {
    return awaited([=, policy = nosync_policy(), count = row.count()] { return call(policy, count); });
  }
};

/// The count is on the device, and all of its bound is live.
struct deferred {
  static constexpr const char* name = "deferred";

  template <class Call>
  static contender enter(trial& row, Call call) {
    const auto policy = nosync_policy();
    return awaited([=, count = impulse::at_most(policy, row.count(), row.bound())] { return call(policy, count); });
  }
};

/// The count is on the device, and 1/128 of its bound is live. The rival is Impulse with that count on the host.
struct sparse {
  static constexpr const char* name = "sparse";
  static constexpr const char* rival = "known count";

  template <class Call>
  static contender enter(trial& row, Call call) {
    if (row.has_peers()) row.add_peer({rival, par_nosync::enter(row, call).run});
    return deferred::enter(row, call);
  }
};

struct plan {
  static constexpr const char* name = "plan";

  template <class Call>
  static contender enter(trial& row, Call call) {
    auto compiled = impulse::compile(nosync_policy(), [&](auto policy) { return call(policy, row.count()); });
    return awaited([held = std::make_shared<decltype(compiled)>(std::move(compiled))] { return held->launch(); });
  }
};

}  // namespace mode

/// A row for each of `Modes` at 2 to each of `powers`, beside Thrust.
template <class... Modes, class Prepare>
void add_modes(const char* group, const char* subject, const std::vector<int>& powers, Prepare prepare) {
  const auto add = [&]<class Mode>(Mode /*tag*/) {
    constexpr bool sparse = std::is_same_v<Mode, mode::sparse>;
    for (const int power : within_reach(powers)) {
      const index bound = index{1} << power;
      rows().push_back({group, subject, power, Mode::name, sparse ? bound / 128 : bound, bound,
                        sparse ? mode::sparse::rival : "Thrust",
                        [=](trial& row) { return Mode::enter(row, prepare(row)); }});
    }
  };
  (add(Modes{}), ...);
}

/// One call, in every mode.
template <class Prepare>
void add_calls(const char* subject, Prepare prepare) {
  add_modes<mode::par, mode::par_nosync, mode::deferred, mode::plan, mode::sparse>("calls", subject,
                                                                                   {10, 12, 16, 20, 24, 28}, prepare);
}

/// A row under `par` for each odd size and each shape, beside the fastest peer. `prepare` takes the shape too.
template <class Prepare>
void add_sorts(const char* group, const char* subject, const std::vector<named_shape>& shapes, Prepare prepare) {
  for (const odd_size size : odd_sizes()) {
    for (const named_shape data : shapes) {
      rows().push_back({group, subject, size.power, data.name, size.count, size.count, "",
                        [=](trial& row) { return mode::par::enter(row, prepare(row, data.distribution)); }});
    }
  }
}

}  // namespace bench
