// IMPULSE_CHECK=1: each call checks its pointers, its device and its overlaps before it queues anything, and waits
// afterwards, so that an error names the guilty call. Where the types leave a doubt, the call passes.
#pragma once

#include <impulse/runtime/alarm.h>
#include <impulse/runtime/footprint.h>
#include <impulse/runtime/recording.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

namespace impulse::inline IMPULSE_BUILD::detail::checks {

[[gnu::cold]] inline bool read_check_setting() {
  const char* const text = std::getenv("IMPULSE_CHECK");
  const std::string_view setting = text != nullptr ? text : "";
  if (setting.empty() || setting == "0" || setting == "1") return setting == "1";
  detail::throw_named<std::invalid_argument>({": IMPULSE_CHECK is '", text, "'; write 1 or 0"});
}

/// The setting is read once, but a malformed one throws every time.
inline bool checking() {
  static const bool on = read_check_setting();
  return on;
}

/// How a message names an argument. Outputs are counted apart, since a body may get them in any place.
[[gnu::cold]] inline std::string describe(const stretch& part) {
  constexpr const char* ordinals[] = {"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "last"};
  char text[64];
  const int place = part.written ? part.outputs_before : part.ordinal - part.outputs_before;
  std::snprintf(text, sizeof(text), "its %s %s (at 0x%zx)", ordinals[lesser(place, 7)],
                part.written ? "output" : "range", part.first);
  return text;
}

[[noreturn]] inline void refuse_argument(std::initializer_list<std::string_view> reason) {
  detail::throw_named<std::invalid_argument>({": ", any_build::joined(reason)});
}

/// Where a call's work runs.
enum class site_of_work { calling_thread, cpu, gpu };

inline void check_reach(const stretch& part, [[maybe_unused]] index length, [[maybe_unused]] site_of_work site) {
  if (part.first == 0) {
    // An empty vector's null will do for an output that gets nothing, or for a base that an adaptor never reads.
    if (part.is_range && !part.written && !part.adapted && part.least > 0) {
      refuse_argument({describe(part), " is null"});
    }
    return;
  }
#if defined(IMPULSE_GPU)
  const auto reach_at = [&](index bytes) {
    return vendor::reach_of(reinterpret_cast<const void*>(part.first + static_cast<std::uintptr_t>(bytes)));
  };
  if (site != site_of_work::gpu) {
    if (reach_at(0).from_host || (part.has_proxy && site == site_of_work::calling_thread)) return;
    refuse_argument({describe(part),
                     " is in device memory, but the call runs on the host: name the policy impulse::device, or wrap "
                     "the pointer with impulse::device_pointer_cast"});
  }
  // A position may be the end of its array, or, in a zip whose functor guards its reads, lie before the start.
  for (const index bytes : {index{0}, index{-1}, part.step, part.step * lesser(length - 1, index{1} << 40)}) {
    if (reach_at(bytes).from_device) return;
  }
  refuse_argument({describe(part), reach_at(0).from_host
                                       ? " is in ordinary host memory or has been freed, but the call runs on the "
                                         "GPU: copy it to a device_vector, or name the policy impulse::host"
                                       : " is on another GPU, which the current one cannot reach"});
#endif
}

/// Whether the call reads the argument before its output out of order, so that the two cannot be the same.
inline bool permutes() {
  const std::string_view name = named_call::bare_name();
  return name == "gather" || name == "gather_if" || name == "reverse_copy" || name == "top_k";
}

/// Whether an output is over another argument in any way but element for element, which is a call in place.
inline bool collides(const stretch& output, const stretch& other) {
  if (output.adapted || other.adapted || output.least <= 0 || other.least <= 0 || output.first == 0) return false;
  if (output.first == other.first && (output.step == other.step || (output.step == -other.step && output.least == 1))) {
    return (other.is_range && output.least > other.most) || (other.ordinal == output.ordinal - 1 && permutes());
  }
  const auto bytes = [](const stretch& part, index count) {
    return static_cast<std::uintptr_t>(std::abs(part.step)) * static_cast<std::uintptr_t>(count);
  };
  const auto lowest = [&](const stretch& part) {
    return part.first - (part.step < 0 ? bytes(part, part.least - 1) : 0);
  };
  return lowest(output) < lowest(other) + bytes(other, other.least) &&
         lowest(other) < lowest(output) + bytes(output, output.least);
}

[[gnu::cold]] inline void check_memory(const footprint& call, site_of_work site) {
  for (const stretch& part : call.stretches()) {
    check_reach(part, call.length(), site);
    if (!part.written) continue;
    for (const stretch& other : call.stretches()) {
      if (other.ordinal == part.ordinal || !collides(part, other)) continue;
      refuse_argument({describe(part), " overlaps ", describe(other)});
    }
  }
}

/// The waits of IMPULSE_CHECK give way to whatever forbids a wait.
template <class Runtime>
bool may_wait_to_check(typename Runtime::stream stream) {
  return !no_wait_scope::active() && !Runtime::in_task() && Runtime::capture_id(stream) == 0;
}

template <class Runtime>
[[gnu::cold]] void check_stream([[maybe_unused]] typename Runtime::stream stream) {
#if defined(IMPULSE_GPU)
  if constexpr (!Runtime::is_host) {
    if (Runtime::capture_id(stream) != 0) return;
    if (const int owner = vendor::device_of(stream); owner != Runtime::device()) {
      refuse_argument({"its policy's stream belongs to device ", std::to_string(owner), ", but the current device is ",
                       std::to_string(Runtime::device())});
    }
    try {
      if (may_wait_to_check<Runtime>(stream)) Runtime::synchronize(stream);
    } catch (const system_error& error) {
      throw system_error(error.code().value(), error.code().category(),
                         named_call::message({": the GPU failed in work that predates this call"}));
    }
  }
#endif
}

/// Comes between the two passes of a call that has a stream.
template <class Runtime, class Result, class... Arguments>
[[gnu::cold]] void check_call(typename Runtime::stream stream, const Result& result, const Arguments&... arguments) {
  if (recording<Runtime>::is_measurement(Runtime::capture_id(stream))) return;  // its ranges need not exist
  check_stream<Runtime>(stream);
  check_memory(footprint(result, arguments...), Runtime::is_host ? site_of_work::cpu : site_of_work::gpu);
}

/// Comes before a call that runs in order on its caller, where ranges may overlap as they may under `std::`.
template <class... Arguments>
[[gnu::cold]] void check_serial_call(const Arguments&... arguments) {
#if defined(IMPULSE_GPU)
  if (vendor::in_kernel()) return;
#endif
  check_memory(footprint(none{}, arguments...), site_of_work::calling_thread);
}

/// Follows work that was queued without a wait.
template <class Runtime>
void wait_if_checking(typename Runtime::stream stream) {
  if (checking() && may_wait_to_check<Runtime>(stream)) wait_for<Runtime>(stream);
}

/// A body's first pass (backend.h), and then the checks.
template <class Runtime, class Body, class... Arguments>
void measure(context<Runtime>& call, const Body& body, const Arguments&... arguments) {
  if constexpr (std::is_void_v<decltype(body(call, arguments...))>) {
    body(call, arguments...);
    if (checking()) checks::check_call<Runtime>(call.stream(), none{}, arguments...);
  } else {
    const auto result = body(call, arguments...);
    if (checking()) checks::check_call<Runtime>(call.stream(), result, arguments...);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::checks
