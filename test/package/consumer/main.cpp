// Sorts enough keys to need threads and vector code, then says which of the two it was built with.
#include <impulse/device_vector.h>
#include <impulse/execution_policy.h>
#include <impulse/sequence.h>
#include <impulse/sort.h>

#include <cstdio>

#if defined(IMPULSE_USE_TBB)
constexpr int with_tbb = 1;
#else
constexpr int with_tbb = 0;
#endif

#if defined(IMPULSE_USE_HIGHWAY)
constexpr int with_highway = 1;
#else
constexpr int with_highway = 0;
#endif

int main() {
  impulse::device_vector<int> keys(100'000);
  impulse::sequence(impulse::par_nosync, keys.begin(), keys.end(), 100'000, -1);
  impulse::sort(impulse::par_nosync, keys.begin(), keys.end());
  const int least = keys.front();
  const int greatest = keys.back();
  std::printf("%d to %d, oneTBB %d, Highway %d\n", least, greatest, with_tbb, with_highway);
}
