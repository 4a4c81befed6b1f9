#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/reduce.h>
#include <impulse/sequence.h>

#include <iostream>

struct is_odd {
  IMPULSE_HOST_DEVICE bool operator()(int n) const { return n % 2 != 0; }
};

int main() {
  impulse::device_vector<int> numbers(1000), odd(1000);
  impulse::stream stream;
  auto policy = impulse::par_nosync.on(stream);

  impulse::sequence(policy, numbers.begin(), numbers.end());
  auto last = impulse::copy_if(policy, numbers.begin(), numbers.end(), odd.begin(), is_odd{});
  auto sum = impulse::reduce(policy, odd.begin(), last);

  std::cout << sum.get() << '\n';  // waits for all three
  return sum.get() == 250000 ? 0 : 1;
}
