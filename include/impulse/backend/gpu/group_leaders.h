#pragma once

#include <impulse/backend/gpu/block.h>
#include <impulse/backend/gpu/launch.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// A team of neighbouring lanes reads each group: as many as can each have a batch of reads in flight.
template <class Key>
struct group_leaders_kernel {
  static constexpr int threads = tuning::elementwise::threads;
  static constexpr int resident_blocks = sizeof(Key) <= 16 ? 4 : 2;
  static constexpr int batch =
      1 << tuning::log2(tuning::clamp(tuning::elementwise::bytes_per_thread / sizeof(Key), 1, 16));
  struct shared {};

  template <class Keys, class Compare>
  IMPULSE_DEVICE static void run(shared& /*unused*/, index groups, index group_size, Keys keys, Key* leaders,
                                 index* numbers, Compare compare) {
    const int size = static_cast<int>(group_size);
    const int team = larger(1, lesser(size / batch, vendor::lanes()));
    const int teams = threads / team;
    const int member = vendor::thread_index() % team;
    for (index first = index{vendor::block_index()} * teams; first < groups;
         first += index{vendor::block_count()} * teams) {
      // A team without a group reads the last one again, so that its lanes have keys to exchange.
      const index group = first + vendor::thread_index() / team;
      const Keys own = keys + (lesser(group, groups - 1) * size + member);
      room<Key> leader;
      leader.set(own[0]);
      const auto challenge = [&](room<Key>& other) {
        if (compare(other.value, leader.value)) leader.set(other.value);
      };

      if (size >= batch) {
        for (int done = 0; done < size; done += batch * team) {
          room<Key> held[batch];
          IMPULSE_UNROLL
          for (int i = 0; i < batch; ++i) held[i].set(own[done + i * team]);
          IMPULSE_UNROLL
          for (int i = 0; i < batch; ++i) challenge(held[i]);
        }
      } else {
        for (int i = 1; i < size; ++i) {
          room<Key> next;
          next.set(own[i]);
          challenge(next);
        }
      }

      for (int by = team / 2; by > 0; by /= 2) {
        room<Key> other;
        gpu::exchange(other, leader, [by](std::uint32_t word) { return vendor::shuffle_down(word, by); });
        challenge(other);
      }
      if (member == 0 && group < groups) {
        new (leaders + group) Key(leader.value);
        numbers[group] = group;
      }
    }
  }
};

template <class Keys, class Count, class Size, class Key, class Compare>
void group_leaders_on(context& call, const Keys& keys, const Count& groups, const Size& group_size, Key* leaders,
                      index* numbers, const Compare& compare) {
  using kernel = group_leaders_kernel<Key>;
  if (bound(groups) == 0) return;
  // A block takes from one group for each warp to one for each thread, so a grid for the first would mostly be idle.
  const index blocks =
      balanced_grid({.upper = bound(groups)}, divide_up<index>(bound(groups), most_warps<kernel::threads>));
  launch<kernel>(call, blocks, groups, group_size, keys, leaders, numbers, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
