#include <support/trial.h>

#include <impulse/copy.h>

#include <sstream>

namespace support {

using ints = std::vector<int>;

void trial::set(const setting& given) {
  static const ints fresh = [] {
    ints arrays = random_ints(capacity, -1000, 1000);
    const ints few_values = random_ints(capacity, 0, 2, 1);
    arrays.insert(arrays.end(), few_values.begin(), few_values.end());
    arrays.resize(size, -77);
    return arrays;
  }();
  given_ = given;
  input_ = fresh;
  tried_.prepare(over(input_));
  original_.assign(input_);
  data_.assign({});
  parameters_.assign({given.start, given.count, given.value});
}

void trial::queue_input() const { impulse::copy(policy(), original_.begin(), original_.end(), data_.begin()); }

known_operands trial::known() const { return lay_out(data_.begin() + given_.start, index{given_.count}, given_.value); }

late_operands trial::late(const impulse::par_nosync_t& loader) const {
  const auto parameter = [&](index i) { return impulse::load(loader, parameters_.begin() + i); };
  return lay_out(data_.begin() + impulse::at_most(loader, parameter(0), capacity),
                 impulse::at_most(loader, parameter(1), capacity), parameter(2));
}

verdict trial::agrees(const outcome& actual) const {
  const ints arrays = data_.read();
  const verdict guards = data_.holds(arrays);
  return guards ? compare(actual, arrays) : guards;
}

verdict trial::agrees_serially() const {
  ints arrays = input_;
  const outcome actual = tried_.call.serial({}, over(arrays));
  return compare(actual, arrays);
}

host_operands trial::over(ints& arrays) const {
  return lay_out(arrays.data() + given_.start, index{given_.count}, given_.value);
}

verdict trial::compare(const outcome& actual, const ints& arrays) const {
  ints expected = input_;
  const std::vector<index> right = tried_.reference(over(expected)).get();
  std::ostringstream fault;
  if (const std::vector<index> returned = actual.get(); returned != right) {
    for (const index part : returned) fault << "it returned " << part << "; ";
    for (const index part : right) fault << "the reference returned " << part << "; ";
  }
  if (arrays == expected) return {fault.str()};
  const auto [is, should_be] = std::mismatch(arrays.begin(), arrays.end(), expected.begin(),
                                             [](int a, int b) { return a == b || b == unspecified; });
  if (is != arrays.end()) {
    constexpr const char* names[] = {"first", "other", "output", "output", "other_output", "other_output"};
    const index array = (is - arrays.begin()) / capacity;
    const index origin = (array < 2 ? array : array / 2 * 2) * capacity + given_.start;
    fault << names[array] << '[' << is - arrays.begin() - origin << "] is " << *is << ", not " << *should_be;
  }
  return {fault.str()};
}

}  // namespace support
