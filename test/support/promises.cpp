// What every row of the catalogue is put through.
#include <impulse/plan.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include <support/gate.h>
#include <support/trial.h>

#include <cstdlib>

namespace support {
namespace {

constexpr setting full{0, capacity, 11};
constexpr std::array<setting, 8> settings{
    {{3, 4097, -5}, {0, 0, 7}, full, {1, 1, 2}, {capacity, 0, -1}, {64, 33, 0}, {2, 2, 1}, {5, 2048, 1}}};

/// Runs `call` once to load its kernels and grow the pool.
void warm_up(trial& run, const setting& given, const std::function<outcome()>& call) {
  run.set(given);
  run.queue_input();
  static_cast<void>(call());
}

/// Runs `call` behind a shut gate.
void check_returns_at_once(trial& run, const setting& given, const std::function<outcome()>& call) {
  CAPTURE(given);
#if defined(SUPPORT_REAL_GPU)
  warm_up(run, given, call);
#endif
  run.set(given);
  gate shut(run.stream().native_handle());
  const outcome actual = [&] {
    const impulse::no_wait_scope scope;
    run.queue_input();
    outcome returned = call();
    CHECK_FALSE(returned.any_ready());
    return returned;
  }();
  CHECK(shut.open());
  CHECK(run.agrees(actual));
}

/// The first word of the `would_wait` that `call` throws where no wait is allowed.
std::string refusal(const std::function<outcome()>& call) {
  try {
    const impulse::no_wait_scope scope;
    static_cast<void>(call());
  } catch (const impulse::would_wait& error) {
    const std::string message = error.what();
    return message.substr(0, message.find(' '));
  }
  return "no refusal";
}

}  // namespace

void check_promises(const family& tried) {
  const algorithm& row = tried.rows()[GENERATE_REF(range(std::size_t{0}, tried.rows().size()))];
  const overload& call = row.call;
  INFO(call.name << '(' << call.arguments << ')');
  trial run(row);

  if (call.serial) {
    SECTION("seq gives the reference's result") {
      for (const setting& given : settings) {
        CAPTURE(given);
        run.set(given);
        CHECK(run.agrees_serially());
      }
    }
  }

  SECTION("par_nosync returns while its stream is shut") {
    for (const setting& given : settings) {
      check_returns_at_once(run, given, [&] { return call.queued(run.policy(), run.known()); });
    }
  }

  SECTION("so it does when every argument is deferred") {
    for (const setting& given : {settings[0], settings[1]}) {
      check_returns_at_once(run, given, [&] { return call.late(run.policy(), run.late(run.policy())); });
    }
  }

  SECTION("par finishes while another stream is shut") {
    if (std::getenv("IMPULSE_UNDER_SANITIZER") != nullptr) SKIP("compute-sanitizer runs one kernel at a time");
    const auto blocking = [&] { return call.blocking(impulse::par.on(run.stream()), run.known()); };
    warm_up(run, settings[0], blocking);
    run.set(settings[0]);
    const impulse::stream other;
    gate shut(other.native_handle());
    run.queue_input();
    const outcome actual = blocking();
    CHECK(shut.open());
    CHECK(run.agrees(actual));
  }

  SECTION("par and par_eager wait only where they say, and name the call that would") {
    const auto eagerly = [&] { return call.eager(impulse::par_eager.on(run.stream()), run.known()); };
    run.set(settings[0]);
    CHECK(refusal([&] { return call.blocking(impulse::par, run.known()); }) == "impulse::" + call.name);
    if (call.returns == known) {
      check_returns_at_once(run, settings[0], eagerly);
    } else {
      CHECK(refusal(eagerly) == "impulse::" + call.name);
      run.queue_input();
      CHECK(run.agrees(eagerly()));
    }
  }

  SECTION("a plan is recorded without running, and launched whatever its deferred arguments turn out to be") {
    run.set(full);
    auto plan = impulse::compile(
        run.policy(), [&](impulse::par_nosync_t recorder) { return call.late(recorder, run.late(recorder)); });
    CHECK(run.untouched());
    for (const setting& given : settings) check_returns_at_once(run, given, [&] { return plan.launch(); });
  }
}

}  // namespace support
