#include <impulse/partition.h>
#include <impulse/remove.h>
#include <impulse/rotate.h>
#include <impulse/unique.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

#include <algorithm>

namespace support {
namespace {

/// Returns `end`, past which anything may be left.
int* ending_at(int* end, int* last) {
  std::fill(end, last, unspecified);
  return end;
}

/// Parts `first` by whether `other` is even.
std::pair<int*, int*> part_by_stencil(const host_operands& on, int* kept, int* rejected) {
  for (index i = 0; i < on.count; ++i) *(on.other[i] % 2 == 0 ? kept : rejected)++ = on.first[i];
  return {kept, rejected};
}

int* partition_by_stencil(const host_operands& on) {
  std::vector<int> rejected(static_cast<std::size_t>(on.count));
  const auto ends = part_by_stencil(on, on.first, rejected.data());
  std::copy(rejected.data(), ends.second, ends.first);
  return ends.first;
}

int* remove_by_stencil(const host_operands& on, int* output) {
  std::vector<int> removed(static_cast<std::size_t>(on.count));
  return part_by_stencil(on, removed.data(), output).second;
}

/// The keys are `other`, and the values `first`.
std::pair<int*, int*> heads_of_runs(const host_operands& on, int* keys, int* values) {
  const std::vector<int> given(on.other, on.other_last);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (i > 0 && given[i - 1] == given[i]) continue;
    *keys++ = given[i];
    *values++ = on.first[i];
  }
  return {keys, values};
}

int* shifted_right(const host_operands& on) {
  int* const start = std::shift_right(on.first, on.last, std::max(on.value, 0));
  std::fill(on.first, start, unspecified);
  return start;
}

// clang-format off
const family selections{
    {CALL(remove, computed, on.other, on.other_last, on.value),
     SAME_AS(return ending_at(std::remove(on.other, on.other_last, on.value), on.other_last);)},
    {CALL(remove_copy, computed, on.other, on.other_last, on.output, on.value),
     SAME_AS(return std::remove_copy(on.other, on.other_last, on.output, on.value);)},
    {CALL(remove_if, computed, on.first, on.last, is_even{}),
     SAME_AS(return ending_at(std::remove_if(on.first, on.last, is_even{}), on.last);)},
    {CALL(remove_if, computed, on.first, on.last, on.other, is_even{}),
     SAME_AS(return ending_at(remove_by_stencil(on, on.first), on.last);)},
    {CALL(remove_copy_if, computed, on.first, on.last, on.other, on.output, is_even{}),
     SAME_AS(return remove_by_stencil(on, on.output);)},
    {CALL(unique, computed, on.other, on.other_last),
     SAME_AS(return ending_at(std::unique(on.other, on.other_last), on.other_last);)},
    {CALL(unique_copy, computed, on.other, on.other_last, on.output),
     SAME_AS(return std::unique_copy(on.other, on.other_last, on.output);)},
    {CALL(unique_count, computed, on.other, on.other_last),
     SAME_AS(std::vector<int> runs(on.other, on.other_last);
             return std::unique(runs.begin(), runs.end()) - runs.begin();)},
    {CALL(unique_by_key, computed, on.other, on.other_last, on.first),
     SAME_AS(const auto ends = heads_of_runs(on, on.other, on.first);
             return std::pair(ending_at(ends.first, on.other_last), ending_at(ends.second, on.last));)},
    {CALL(unique_by_key_copy, computed, on.other, on.other_last, on.first, on.output, on.other_output),
     SAME_AS(return heads_of_runs(on, on.output, on.other_output);)},
    {CALL(partition, computed, on.first, on.last, is_even{}),
     SAME_AS(return std::stable_partition(on.first, on.last, is_even{});)},
    {CALL(partition, computed, on.first, on.last, on.other, is_even{}), SAME_AS(return partition_by_stencil(on);)},
    {CALL(stable_partition, computed, on.first, on.last, is_even{}),
     SAME_AS(return std::stable_partition(on.first, on.last, is_even{});)},
    {CALL(partition_copy, computed, on.first, on.last, on.other, on.output, on.other_output, is_even{}),
     SAME_AS(return part_by_stencil(on, on.output, on.other_output);)},
    {CALL(stable_partition_copy, computed, on.first, on.last, on.output, on.other_output, is_even{}),
     SAME_AS(return std::partition_copy(on.first, on.last, on.output, on.other_output, is_even{});)},
    {CALL(shift_left, computed, on.first, on.last, on.value),
     SAME_AS(return ending_at(std::shift_left(on.first, on.last, std::max(on.value, 0)), on.last);)},
    {CALL(shift_right, computed, on.first, on.last, on.value), SAME_AS(return shifted_right(on);)},
};
// clang-format on

}  // namespace

TEST_CASE("the selections keep every promise") { check_promises(selections); }

}  // namespace support
