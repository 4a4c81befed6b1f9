// A filter, a sort and two folds, with its own memory and its own serial answer.
#pragma once

#include <impulse/copy.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>

#include <algorithm>
#include <map>
#include <memory>
#include <random>
#include <vector>

namespace support {

/// Integers that both the host and the device can reach. They come straight from the vendor, so that making them is not
/// a process's first call of Impulse.
class shared_ints {
 public:
  explicit shared_ints(int count) : data_(allocate(static_cast<std::size_t>(count) * sizeof(int))), count_(count) {
    std::fill(begin(), end(), 0);
  }

  [[nodiscard]] int* begin() const { return data_.get(); }
  [[nodiscard]] int* end() const { return begin() + count_; }
  [[nodiscard]] int& operator[](std::ptrdiff_t i) const { return begin()[i]; }
  [[nodiscard]] std::vector<int> copy() const { return {begin(), end()}; }

 private:
#if defined(IMPULSE_GPU)
  static int* allocate(std::size_t bytes) { return static_cast<int*>(impulse::detail::vendor::allocate_pinned(bytes)); }
  static void release(int* data) { impulse::detail::vendor::free_pinned(data); }
#else
  static int* allocate(std::size_t bytes) { return static_cast<int*>(std::aligned_alloc(256, (bytes + 255) & ~255UL)); }
  static void release(int* data) {
    impulse::detail::cpu::runtime::synchronize_device();
    std::free(data);
  }
#endif

  struct deleter {
    void operator()(int* data) const { release(data); }
  };

  std::unique_ptr<int, deleter> data_;
  int count_;
};

struct is_valid {
  IMPULSE_HOST_DEVICE bool operator()(int id) const { return id >= 0; }
};

struct pipeline {
  /// More than one block sorts by itself, so that the sort needs scratch.
  static constexpr int size = 40'009;

  shared_ints ids{size}, keys{size}, groups{size}, counts{size};

  explicit pipeline(int percent_valid = 50, unsigned seed = 0) { load(percent_valid, seed); }

  void load(int percent_valid, unsigned seed = 0) const {
    std::minstd_rand random(seed + 1);
    for (int& id : ids) id = static_cast<int>(random() % 100) < percent_valid ? static_cast<int>(random() % 1000) : -1;
  }

  /// Returns the number of groups, and the size of the largest.
  template <class Policy>
  auto operator()(const Policy& policy) const {
    const auto last = impulse::copy_if(policy, ids.begin(), ids.end(), keys.begin(), is_valid{});
    impulse::sort_by_key(policy, keys.begin(), last, counts.begin());  // the CPU's sort of bare keys takes no scratch
    const auto ends = impulse::reduce_by_key(policy, keys.begin(), last, impulse::make_constant_iterator(1),
                                             groups.begin(), counts.begin());
    return std::pair(ends.first - groups.begin(),
                     impulse::reduce(policy, counts.begin(), ends.second, 0, impulse::maximum<int>{}));
  }

  /// Whether those two, and the groups that were written, are right for the ids as they are now.
  [[nodiscard]] bool agrees(std::ptrdiff_t group_count, int largest) const {
    std::map<int, int> expected;
    for (const int id : ids) {
      if (id >= 0) ++expected[id];
    }
    int most = 0;
    int at = 0;
    for (const auto& [id, count] : expected) {
      if (groups[at] != id || counts[at++] != count) return false;
      most = std::max(most, count);
    }
    return group_count == at && largest == most;
  }

  template <class Count, class Largest>
  [[nodiscard]] bool agrees(const std::pair<Count, Largest>& result) const {
    return agrees(result.first, result.second);
  }
};

}  // namespace support
