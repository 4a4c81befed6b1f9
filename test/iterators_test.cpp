// The iterators and function objects that have to work inside kernels. test/host/iterator_test.cpp has the breadth.
#include <impulse/advance.h>
#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/for_each.h>
#include <impulse/functional.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/iterator_adaptor.h>
#include <impulse/iterator/offset_iterator.h>
#include <impulse/iterator/strided_iterator.h>
#include <impulse/iterator/tabulate_output_iterator.h>
#include <impulse/iterator/transform_input_output_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/no_wait_scope.h>
#include <impulse/scan.h>
#include <impulse/transform.h>
#include <impulse/zip_function.h>

#include <catch2/catch_test_macros.hpp>

#include <vector>

namespace {

using namespace impulse::placeholders;
using ints = std::vector<int>;
using device_ints = impulse::device_vector<int>;

ints read(const device_ints& numbers) {
  ints copied(numbers.size());
  impulse::copy(numbers.begin(), numbers.end(), copied.begin());
  return copied;
}

/// Swaps each pair of neighbours.
template <class Iterator>
class crossed : public impulse::iterator_adaptor<crossed<Iterator>, Iterator> {
 public:
  IMPULSE_HOST_DEVICE explicit crossed(Iterator first) : crossed::iterator_adaptor(first), first_(first) {}

 private:
  friend class impulse::iterator_core_access;

  IMPULSE_HOST_DEVICE typename crossed::reference dereference() const { return first_[(this->base() - first_) ^ 1]; }

  const Iterator first_;  // so the iterator cannot be assigned, which is common in users' code
};

struct add_product {
  IMPULSE_HOST_DEVICE void operator()(int& sum, int a, int b) const { sum += a * b; }
};

struct store_backwards {
  int* last;
  IMPULSE_HOST_DEVICE void operator()(int place, int value) const { last[-1 - place] = value; }
};

struct sum_of_parts {
  template <class Tuple>
  IMPULSE_HOST_DEVICE int operator()(Tuple parts) const {
    int a = 0;
    int b = 0;
    impulse::tie(a, impulse::ignore) = parts;
    impulse::tie(impulse::ignore, b) = impulse::make_pair(0, impulse::get<1>(parts));
    if (impulse::tie(b, a) < impulse::tie(a, b)) return -1;
    const auto [c, d] = parts;
    return a + b + c * d + (parts == impulse::make_tuple(1, 3) ? 100 : 0);
  }
};

}  // namespace

TEST_CASE("a user's adaptor of device memory runs on the device, and hands out the elements themselves") {
  device_ints sums{1, 2, 3, 4};
  const auto counting = impulse::make_counting_iterator(0);
  const auto rows = impulse::make_zip_iterator(crossed(sums.begin()), counting, counting);
  impulse::for_each(rows, rows + 4, impulse::make_zip_function(add_product{}));
  CHECK(read(sums) == ints{2, 2, 12, 8});
  STATIC_REQUIRE(
      std::is_same_v<impulse::iterator_system_t<crossed<device_ints::iterator>>, impulse::device_system_tag>);
}

TEST_CASE("a scan reads and writes through functions") {
  device_ints tens{10, 20, 30};
  const auto units = impulse::make_transform_input_output_iterator(tens.begin(), _1 / 10, _1 * 10 + 1);
  impulse::inclusive_scan(units, units + 3, units);
  CHECK(read(tens) == ints{11, 31, 61});
}

TEST_CASE("an output function sees each value before it is narrowed") {
  device_ints scaled(3);
  const auto halves = impulse::make_counting_iterator(0.5);
  const auto output = impulse::make_transform_output_iterator(scaled.begin(), _1 * 10);
  CHECK(impulse::copy(halves, halves + 3, output).base() == scaled.end());
  CHECK(read(scaled) == ints{5, 15, 25});
}

TEST_CASE("a selection from a column goes to a function, with each place") {
  const device_ints matrix{0, 1, 0, 2, 0, 3, 0, 4, 0, 5};
  device_ints kept(4);
  const auto column = impulse::make_strided_iterator(matrix.begin() + 1, 2);
  const auto output = impulse::make_tabulate_output_iterator(store_backwards{kept.data().get() + 4});
  CHECK(impulse::copy_if(column, column + 5, output, _1 % 2 == 1) - output == 3);
  CHECK(read(kept) == ints{0, 5, 3, 1});
}

TEST_CASE("an offset in device memory is read by the work, not by the call") {
  device_ints numbers{1, 2, 3, 4, 5};
  device_ints offset{0};
  const impulse::offset_iterator first(numbers.begin(), offset.begin());
  {
    const impulse::no_wait_scope scope;
    impulse::for_each(impulse::par_nosync, offset.begin(), offset.end(), _1 = 2);
    impulse::for_each(impulse::par_nosync, first, impulse::next(first, 2), _1 *= 10);
  }
  CHECK(read(numbers) == ints{1, 2, 30, 40, 5});
}

TEST_CASE("what a zip yields can be tied, bound and compared in a kernel") {
  device_ints a{1, 2};
  const device_ints b{3, 4};
  const auto rows = impulse::make_zip_iterator(a.begin(), b.begin());
  impulse::transform(rows, rows + 2, a.begin(), sum_of_parts{});
  CHECK(read(a) == ints{107, 14});
}
