// What programs written for Thrust rely on, beyond its documented interface. The includes are part of the test: each
// case comes before the headers that it must get by without.
#include <impulse/device_ptr.h>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

TEST_CASE("device_ptr.h brings the element-wise algorithms and the placeholders") {
  std::array<int, 3> numbers{};
  const auto first = impulse::device_pointer_cast(numbers.data());
  impulse::fill(first, first + 3, 10);
  using impulse::placeholders::_1, impulse::placeholders::_2;
  impulse::transform(first, first + 3, impulse::make_counting_iterator(1), first, _1 * _2);
  CHECK(numbers == std::array{10, 20, 30});
}

#include <impulse/host_vector.h>

TEST_CASE("a vector's header brings the algorithms that Thrust's does") {
  std::array<int, 3> numbers{};
  impulse::sequence(numbers.begin(), numbers.end(), 1);
  impulse::reverse(numbers.begin(), numbers.end());
  CHECK(numbers == std::array{3, 2, 1});
  CHECK(impulse::transform_reduce(numbers.begin(), numbers.end(), impulse::square<int>(), 0, impulse::plus<>()) == 14);
}

#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/sort.h>
#include <impulse/universal_vector.h>

namespace {

template <class T, class Allocator>
char kind_of(const impulse::device_vector<T, Allocator>& /*unused*/) {
  return 'd';
}

template <class T, class Allocator>
char kind_of(const impulse::universal_vector<T, Allocator>& /*unused*/) {
  return 'u';
}

/// A number with no default constructor.
struct ticket {
  ticket(std::ptrdiff_t given) : number(given) {}
  operator std::ptrdiff_t() const { return number; }

  std::ptrdiff_t number;
};

}  // namespace

TEST_CASE("a function can have overloads for device and universal vectors") {
  CHECK(kind_of(impulse::device_vector<int>()) == 'd');
  CHECK(kind_of(impulse::universal_vector<int>()) == 'u');
  CHECK(kind_of(impulse::universal_host_pinned_vector<int>()) == 'u');
}

TEST_CASE("iterators that name a system or an index compare with those that name none") {
  const auto end = impulse::fill_n(impulse::discard_iterator<impulse::device_system_tag>(), 4, 0);
  CHECK(end - impulse::make_discard_iterator(1) == 3);

  const impulse::constant_iterator<int, std::int64_t> later = impulse::make_constant_iterator<int, std::int64_t>(9, 5);
  CHECK(later - impulse::make_constant_iterator(9) == 5);
}

TEST_CASE("a counting_iterator needs no default constructor of its numbers") {
  CHECK(impulse::counting_iterator<ticket>(4)[3].number == 7);
}

TEST_CASE("a sort assigns only to elements that have been constructed") {
  static constexpr int wax = 0x5ea1ed;
  struct sealed {  // NOLINT(cppcoreguidelines-special-member-functions): only its assignment may be its own
    sealed(int given) : number(given) {}
    sealed(const sealed&) = default;
    sealed& operator=(const sealed& other) {  // NOLINT(cert-oop54-cpp): harmless on itself
      number = seal == wax ? other.number : -1;
      return *this;
    }

    int number;
    int seal = wax;
  };

  std::vector<sealed> elements;
  for (int i = 0; i < 1000; ++i) elements.emplace_back(i * 7 % 1000);
  impulse::sort(elements.begin(), elements.end(), [](const sealed& a, const sealed& b) { return a.number < b.number; });
  const auto has_number = [](const sealed& element, int number) { return element.number == number; };
  CHECK(std::equal(elements.begin(), elements.end(), impulse::make_counting_iterator(0), has_number));
}
