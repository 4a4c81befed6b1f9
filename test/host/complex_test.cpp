#include <impulse/complex.h>

#include <catch2/catch_test_macros.hpp>

#include <limits>
#include <sstream>

namespace {

using ours = impulse::complex<double>;
using standard = std::complex<double>;

bool near(ours actual, standard expected) {
  return std::abs(standard(actual) - expected) <= 1e-14 * std::abs(expected);
}

}  // namespace

TEST_CASE("a complex number is a trivial pair of parts, aligned to its size") {
  STATIC_REQUIRE(std::is_trivial_v<ours>);
  STATIC_REQUIRE(sizeof(ours) == 16);
  STATIC_REQUIRE(alignof(ours) == 16);
  STATIC_REQUIRE(alignof(impulse::complex<float>) == 8);
  CHECK(ours() == 0);
}

TEST_CASE("complex operators and functions agree with the standard's in every quadrant") {
  for (const standard a : {standard(0.5, 2), standard(-3, 0.25), standard(-1, -1.5), standard(4, -0.125)}) {
    const standard b(a.imag() + 1, -2 * a.real());
    const ours x = a;
    const ours y = b;
    CAPTURE(a);
    CHECK((x + y == a + b && x - y == a - b && near(x * y, a * b) && near(x / y, a / b) && near(y / x, b / a)));
    CHECK((x + 3 == a + 3.0 && x - 3 == a - 3.0 && x * 3 == a * 3.0 && x / 4 == a / 4.0 && -x == -a && +x == a));
    CHECK((3 + x == 3.0 + a && 3 - x == 3.0 - a && 3 * x == 3.0 * a && near(3 / x, 3.0 / a)));
    CHECK((abs(x) == abs(a) && arg(x) == arg(a) && norm(x) == norm(a) && conj(x) == conj(a) && proj(x) == a));
    CHECK((exp(x) == exp(a) && log(x) == log(a) && log10(x) == log10(a) && sqrt(x) == sqrt(a)));
    CHECK((sin(x) == sin(a) && cos(x) == cos(a) && tan(x) == tan(a)));
    CHECK((sinh(x) == sinh(a) && cosh(x) == cosh(a) && tanh(x) == tanh(a)));
    CHECK((asin(x) == asin(a) && acos(x) == acos(a) && atan(x) == atan(a)));
    CHECK((asinh(x) == asinh(a) && acosh(x) == acosh(a) && atanh(x) == atanh(a)));
    CHECK((near(pow(x, y), pow(a, b)) && near(pow(x, 2), a * a) && near(pow(2, x), pow(2.0, a))));
    CHECK(near(impulse::polar(abs(x), arg(x)), a));
  }
}

TEST_CASE("complex operands of different precisions give the common type") {
  impulse::complex<float> z(1, 2);
  STATIC_REQUIRE(std::is_same_v<decltype(z * 2.0), ours>);
  STATIC_REQUIRE(std::is_same_v<decltype(z / ours()), ours>);
  STATIC_REQUIRE(std::is_same_v<decltype(2 - z), impulse::complex<float>>);
  CHECK((((z += ours(1, 1)) *= 2.0) -= 1) == ours(3, 6));
  CHECK((z /= impulse::complex<int>(0, 3)) == standard(2, -1));
  CHECK((standard(2, -1) == z && z != 2 && 2 != z));
  CHECK(impulse::complex<float>(0.1F) != ours(0.1));
  CHECK((z = 7) == 7);
  CHECK(impulse::complex<int>(-5, 10) / impulse::complex<int>(1, 2) == impulse::complex<int>(3, 4));
}

TEST_CASE("complex arithmetic keeps clear of overflow") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  CHECK(near(ours(1e300, 1e300) / ours(2e300, 2e300), 0.5));
  CHECK(near(ours(1e-300, 1e-300) / ours(2e-300, -2e-300), {0, 0.5}));
  CHECK(near(abs(ours(3e300, 4e300)), 5e300));
  CHECK(ours(infinity, 1) * 2 == ours(infinity, 2));
  CHECK(proj(ours(1, -infinity)) == infinity);
}

TEST_CASE("a complex number is written and read as the standard's is") {
  std::stringstream text;
  text << ours(1.5, -2) << " 3 (4,";
  CHECK(text.str() == "(1.5,-2) 3 (4,");
  ours a;
  ours b;
  text >> a >> b;
  CHECK((a == ours(1.5, -2) && b == 3));
  CHECK((text >> b).fail());
  CHECK(b == 3);
}
