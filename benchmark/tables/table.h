// A table lists calls that several libraries spell alike, so that each is written once. A file that includes one first
// says whose calls they are, with `namespace library = ...`.
#pragma once

#include <peers/call_jobs.h>

#include <string_view>

namespace bench::job {

/// The first `written` of `to` and `other_to` exist. They start as copies of `first` and `other`, and are checked.
struct arrays {
  shape of_first;
  shape of_other;
  int written;
};

struct from_table {
  std::string_view name;
  index count;
  index half;
  const u32* first;
  const u32* last;
  const u32* other;
  u32* to;
  u32* other_to;
};

/// Offers `enter(row, job)`, which adds a peer, for the row of that name.
template <class Enter>
void offer_by_name(std::string_view name, Enter enter) {
  offers<from_table>().emplace_back([=](trial& row, const from_table& on) {
    if (on.name == name) enter(row, on);
  });
}

/// It is in no input that is `rising`.
inline constexpr u32 absent = ~u32{0};

struct is_absent {
  BENCH_HOST_DEVICE bool operator()(u32 x) const { return x == absent; }
};

struct is_present {
  BENCH_HOST_DEVICE bool operator()(u32 x) const { return x != absent; }
};

struct add {
  BENCH_HOST_DEVICE u32 operator()(u32 a, u32 b) const { return a + b; }
};

struct seven {
  BENCH_HOST_DEVICE u32 operator()() const { return 7; }
};

struct scrambled {
  BENCH_HOST_DEVICE u32 operator()(index position) const { return static_cast<u32>(position) * 2654435761U; }
};

template <class Result>
auto first_of(const Result& result) {
  if constexpr (requires { result.first; }) {
    return result.first;
  } else {
    return result;
  }
}

}  // namespace bench::job

// clang-format off
#define BENCH_CALL(name, first, other, written, ...) \
  add(name, job::arrays{shape::first, shape::other, written}, [](const auto& policy, const job::from_table& on) { __VA_ARGS__; })

/// A call that has to finish before it can return. What it returns is checked too.
#define BENCH_ASK(name, first, other, written, ...) \
  BENCH_CALL(#name, first, other, written, return job::first_of(library::name(policy, __VA_ARGS__)))

/// Any other.
#define BENCH_DO(name, first, other, written, ...) \
  BENCH_CALL(#name, first, other, written, static_cast<void>(library::name(policy, __VA_ARGS__)))
// clang-format on
