#include <impulse/advance.h>
#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/distance.h>
#include <impulse/fill.h>
#include <impulse/functional.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/iterator_adaptor.h>
#include <impulse/iterator/offset_iterator.h>
#include <impulse/iterator/permutation_iterator.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/iterator/strided_iterator.h>
#include <impulse/iterator/tabulate_output_iterator.h>
#include <impulse/iterator/transform_input_output_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/iterator/transform_output_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/reduce.h>
#include <impulse/transform.h>
#include <impulse/type_traits/unwrap_contiguous_iterator.h>
#include <impulse/zip_function.h>

#include <catch2/catch_test_macros.hpp>

#include <list>

using namespace impulse::placeholders;

TEST_CASE("examples of iterators that store nothing") {
  {
    // --8<-- [start:constant_iterator]
    // --8<-- [start:make_constant_iterator]
    impulse::device_vector<int> v{1, 2, 3};
    impulse::transform(v.begin(), v.end(), impulse::make_constant_iterator(10), v.begin(), impulse::plus<>{});
    CHECK(v == impulse::device_vector<int>{11, 12, 13});
    // --8<-- [end:make_constant_iterator]
    // --8<-- [end:constant_iterator]
  }
  {
    // --8<-- [start:counting_iterator]
    // --8<-- [start:make_counting_iterator]
    const auto first = impulse::make_counting_iterator(1);
    CHECK(first[9] == 10);
    CHECK(impulse::reduce(first, first + 100) == 5050);
    // --8<-- [end:make_counting_iterator]
    // --8<-- [end:counting_iterator]
  }
  {
    // --8<-- [start:discard_iterator]
    // --8<-- [start:make_discard_iterator]
    const impulse::device_vector<int> v{3, -1, 4, -1};
    const auto nowhere = impulse::make_discard_iterator();
    CHECK(impulse::copy_if(v.begin(), v.end(), nowhere, _1 > 0) - nowhere == 2);
    // --8<-- [end:make_discard_iterator]
    // --8<-- [end:discard_iterator]
  }
  {
    // --8<-- [start:tabulate_output_iterator]
    // --8<-- [start:make_tabulate_output_iterator]
    const impulse::device_vector<int> v{1, 2, 3};
    impulse::device_vector<int> spread(5);
    const auto store = [to = spread.data().get()](std::ptrdiff_t i, int x) { to[2 * i] = x; };
    impulse::copy(v.begin(), v.end(), impulse::make_tabulate_output_iterator(store));
    CHECK(spread == impulse::device_vector<int>{1, 0, 2, 0, 3});
    // --8<-- [end:make_tabulate_output_iterator]
    // --8<-- [end:tabulate_output_iterator]
  }
}

TEST_CASE("examples of iterators that rearrange") {
  {
    // --8<-- [start:permutation_iterator]
    // --8<-- [start:make_permutation_iterator]
    const impulse::device_vector<int> prices{10, 20, 30, 40};
    const impulse::device_vector<int> basket{3, 0, 3};
    const auto first = impulse::make_permutation_iterator(prices.begin(), basket.begin());
    CHECK(impulse::reduce(first, first + 3) == 90);
    // --8<-- [end:make_permutation_iterator]
    // --8<-- [end:permutation_iterator]
  }
  {
    // --8<-- [start:reverse_iterator]
    // --8<-- [start:make_reverse_iterator]
    const impulse::device_vector<int> v{1, 2, 3};
    const auto first = impulse::make_reverse_iterator(v.end());
    CHECK(impulse::device_vector<int>(first, first + 3) == impulse::device_vector<int>{3, 2, 1});
    // --8<-- [end:make_reverse_iterator]
    // --8<-- [end:reverse_iterator]
  }
  {
    // --8<-- [start:strided_iterator]
    // --8<-- [start:make_strided_iterator]
    // --8<-- [start:runtime_value]
    // --8<-- [start:compile_time_value]
    const impulse::device_vector<int> matrix{1, 2, 3, 4, 5, 6};                 // two rows of three
    const auto middle = impulse::make_strided_iterator(matrix.begin() + 1, 3);  // holds a runtime_value<int>
    const auto right = impulse::make_strided_iterator<3>(matrix.begin() + 2);   // holds a compile_time_value<3>
    CHECK(impulse::reduce(middle, middle + 2) == 7);
    CHECK(impulse::reduce(right, right + 2) == 9);
    // --8<-- [end:compile_time_value]
    // --8<-- [end:runtime_value]
    // --8<-- [end:make_strided_iterator]
    // --8<-- [end:strided_iterator]
  }
  {
    // --8<-- [start:offset_iterator]
    impulse::device_vector<int> v{1, 2, 3, 4};
    const impulse::device_vector<int> start{2};
    const impulse::offset_iterator first(v.begin(), start.begin());  // the work reads the offset, not the host
    impulse::fill_n(first, 2, 0);
    CHECK(v == impulse::device_vector<int>{1, 2, 0, 0});
    // --8<-- [end:offset_iterator]
  }
  {
    // --8<-- [start:zip_iterator]
    // --8<-- [start:make_zip_iterator]
    // --8<-- [start:zip_function]
    // --8<-- [start:make_zip_function]
    const impulse::device_vector<int> widths{1, 2, 3};
    const impulse::device_vector<int> heights{4, 5, 6};
    impulse::device_vector<int> areas(3);
    const auto first = impulse::make_zip_iterator(widths.begin(), heights.begin());
    impulse::transform(first, first + 3, areas.begin(), impulse::make_zip_function(_1 * _2));
    CHECK(areas == impulse::device_vector<int>{4, 10, 18});
    // --8<-- [end:make_zip_function]
    // --8<-- [end:zip_function]
    // --8<-- [end:make_zip_iterator]
    // --8<-- [end:zip_iterator]
  }
}

TEST_CASE("examples of iterators that apply a function") {
  {
    // --8<-- [start:transform_iterator]
    // --8<-- [start:make_transform_iterator]
    const impulse::device_vector<int> v{1, 2, 3};
    const auto squared = impulse::make_transform_iterator(v.begin(), impulse::square<>{});
    CHECK(impulse::reduce(squared, squared + 3) == 14);
    // --8<-- [end:make_transform_iterator]
    // --8<-- [end:transform_iterator]
  }
  {
    // --8<-- [start:transform_output_iterator]
    // --8<-- [start:make_transform_output_iterator]
    const impulse::device_vector<int> v{3, -1, 4};
    impulse::device_vector<int> kept(2);
    impulse::copy_if(v.begin(), v.end(), impulse::make_transform_output_iterator(kept.begin(), _1 * 10), _1 > 0);
    CHECK(kept == impulse::device_vector<int>{30, 40});
    // --8<-- [end:make_transform_output_iterator]
    // --8<-- [end:transform_output_iterator]
  }
  {
    // --8<-- [start:transform_input_output_iterator]
    // --8<-- [start:make_transform_input_output_iterator]
    impulse::device_vector<int> cents{100, 300};
    const auto euros = impulse::make_transform_input_output_iterator(cents.begin(), _1 / 100, _1 * 100);
    impulse::transform(euros, euros + 2, euros, _1 + 1);
    CHECK(cents == impulse::device_vector<int>{200, 400});
    // --8<-- [end:make_transform_input_output_iterator]
    // --8<-- [end:transform_input_output_iterator]
  }
}

TEST_CASE("examples of moving an iterator") {
  // --8<-- [start:advance]
  // --8<-- [start:next]
  // --8<-- [start:prev]
  // --8<-- [start:distance]
  const impulse::device_vector<int> v{10, 20, 30, 40};
  auto at = v.begin();
  impulse::advance(at, 2);
  CHECK(*impulse::next(at) == 40);
  CHECK(impulse::distance(impulse::prev(at), v.end()) == 3);
  // --8<-- [end:distance]
  // --8<-- [end:prev]
  // --8<-- [end:next]
  // --8<-- [end:advance]
}

TEST_CASE("examples of the traits of iterators") {
  {
    // --8<-- [start:iterator_value]
    // --8<-- [start:iterator_reference]
    // --8<-- [start:iterator_pointer]
    // --8<-- [start:iterator_difference]
    // --8<-- [start:iterator_system]
    // --8<-- [start:iterator_traversal]
    // --8<-- [start:host_system_tag]
    // --8<-- [start:device_system_tag]
    // --8<-- [start:any_system_tag]
    using iterator = impulse::device_vector<int>::iterator;
    CHECK(std::is_same_v<impulse::iterator_value_t<iterator>, int>);
    CHECK(std::is_same_v<impulse::iterator_system_t<iterator>, impulse::device_system_tag>);
    CHECK(std::is_same_v<impulse::iterator_system_t<int*>, impulse::host_system_tag>);
    CHECK(std::is_same_v<impulse::iterator_system_t<impulse::counting_iterator<int>>, impulse::any_system_tag>);
    // --8<-- [end:any_system_tag]
    // --8<-- [end:device_system_tag]
    // --8<-- [end:host_system_tag]
    // --8<-- [end:iterator_traversal]
    // --8<-- [end:iterator_system]
    // --8<-- [end:iterator_difference]
    // --8<-- [end:iterator_pointer]
    // --8<-- [end:iterator_reference]
    // --8<-- [end:iterator_value]
  }
  {
    // --8<-- [start:no_traversal_tag]
    // --8<-- [start:incrementable_traversal_tag]
    // --8<-- [start:single_pass_traversal_tag]
    // --8<-- [start:forward_traversal_tag]
    // --8<-- [start:bidirectional_traversal_tag]
    // --8<-- [start:random_access_traversal_tag]
    using traversal = impulse::iterator_traversal_t<std::list<int>::iterator>;
    CHECK(std::is_same_v<traversal, impulse::bidirectional_traversal_tag>);
    CHECK(std::is_convertible_v<traversal, impulse::forward_traversal_tag>);
    // --8<-- [end:random_access_traversal_tag]
    // --8<-- [end:bidirectional_traversal_tag]
    // --8<-- [end:forward_traversal_tag]
    // --8<-- [end:single_pass_traversal_tag]
    // --8<-- [end:incrementable_traversal_tag]
    // --8<-- [end:no_traversal_tag]
  }
  {
    // --8<-- [start:is_contiguous_iterator_v]
    // --8<-- [start:unwrap_contiguous_iterator]
    // --8<-- [start:try_unwrap_contiguous_iterator]
    impulse::device_vector<int> v(3);
    CHECK(impulse::is_contiguous_iterator_v<decltype(v.begin())>);
    CHECK(impulse::unwrap_contiguous_iterator(v.begin()) == impulse::raw_pointer_cast(v.data()));
    CHECK(impulse::try_unwrap_contiguous_iterator(v.rbegin()) == v.rbegin());
    // --8<-- [end:try_unwrap_contiguous_iterator]
    // --8<-- [end:unwrap_contiguous_iterator]
    // --8<-- [end:is_contiguous_iterator_v]
  }
}

namespace {

// --8<-- [start:iterator_facade]
// --8<-- [start:iterator_core_access]
class powers_of_two : public impulse::iterator_facade<powers_of_two, int, impulse::host_system_tag,
                                                      impulse::forward_traversal_tag, int> {
  friend impulse::iterator_core_access;
  int dereference() const { return power_; }
  void increment() { power_ *= 2; }
  bool equal(const powers_of_two& other) const { return power_ == other.power_; }
  int power_ = 1;
};

TEST_CASE("an iterator on the facade") { CHECK(*impulse::next(powers_of_two(), 10) == 1024); }
// --8<-- [end:iterator_core_access]
// --8<-- [end:iterator_facade]

// --8<-- [start:iterator_adaptor]
// --8<-- [start:use_default]
struct magnitudes
    : impulse::iterator_adaptor<magnitudes, const int*, int, impulse::use_default, impulse::use_default, int> {
  using iterator_adaptor::iterator_adaptor;
  int dereference() const { return *base() < 0 ? -*base() : *base(); }
};

TEST_CASE("an adapted iterator") {
  const int v[] = {3, -4, 5};
  CHECK(impulse::reduce(magnitudes(v), magnitudes(v + 3)) == 12);
}
// --8<-- [end:use_default]
// --8<-- [end:iterator_adaptor]

}  // namespace

// --8<-- [start:proclaim_contiguous_iterator]
// --8<-- [start:IMPULSE_PROCLAIM_CONTIGUOUS_ITERATOR]
struct pixel_iterator : impulse::iterator_adaptor<pixel_iterator, int*> {
  using iterator_adaptor::iterator_adaptor;
};
IMPULSE_PROCLAIM_CONTIGUOUS_ITERATOR(pixel_iterator)

TEST_CASE("a proclaimed iterator") { CHECK(impulse::is_contiguous_iterator_v<pixel_iterator>); }
// --8<-- [end:IMPULSE_PROCLAIM_CONTIGUOUS_ITERATOR]
// --8<-- [end:proclaim_contiguous_iterator]
