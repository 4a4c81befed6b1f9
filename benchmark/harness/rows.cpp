#include <harness/rows.h>

namespace bench {

std::vector<row>& rows() {
  static std::vector<row> all;
  return all;
}

std::vector<int> within_reach(std::vector<int> powers) {
  const int most = platform::backend == platform::kind::cpu ? 24 : 28;
  std::erase_if(powers, [most](int power) { return power > most; });
  return powers;
}

std::vector<odd_size> odd_sizes() {
  std::vector<odd_size> sizes;
  for (const int power : within_reach({12, 16, 20, 24, 28})) {
    const index round = index{1} << power;
    const index margin = round / 128 + 1;
    sizes.push_back({power, sizes.size() % 2 == 0 ? round - margin : round + margin});
  }
  return sizes;
}

std::vector<named_shape> matrix_shapes() {
  return {{shape::uniform, "uniform"}, {shape::normal, "normal"},          {shape::narrow, "narrow"},
          {shape::zipf, "zipf"},       {shape::sixteen_values, "sixteen"}, {shape::and_of_three, "and3"},
          {shape::sorted, "sorted"},   {shape::nearly_sorted, "nearly"}};
}

}  // namespace bench
