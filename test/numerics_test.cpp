// Random and complex numbers inside kernels, against the same code on the host, which test/host/ holds to its answers.
#include <impulse/complex.h>
#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/random.h>
#include <impulse/shuffle.h>
#include <impulse/transform.h>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <vector>

namespace {

constexpr int count = 40;

template <class Function>
auto on_device(Function function) {
  using result = decltype(function(0));
  impulse::device_vector<result> results(count);
  const impulse::counting_iterator<int> first(0);
  impulse::transform(first, first + count, results.begin(), function);
  std::vector<result> copied(count);
  impulse::copy(results.begin(), results.end(), copied.begin());
  return copied;
}

/// A device's transcendental functions may round differently.
template <class Function>
void check_against_host(Function function) {
  int i = 0;
  for (const auto actual : on_device(function)) {
    using std::abs;
    const auto expected = function(i++);
    CHECK(abs(actual - expected) <= 1e-5 * (1 + abs(expected)));
  }
}

// These two are large, and a kernel would otherwise hold a copy of them for each element of a thread.
struct draws {
  template <class Engine>
  IMPULSE_HOST_DEVICE static double from(int i) {
    Engine engine(1234567);
    engine.discard(100U * static_cast<unsigned>(i));
    const double whole = impulse::uniform_int_distribution<int>(1, 6)(engine);
    const double part = impulse::uniform_real_distribution<float>()(engine);
    const double near = impulse::normal_distribution<float>()(engine);
    return whole + part + near + impulse::normal_distribution<double>()(engine) + (engine == Engine() ? 100 : 0);
  }

  [[gnu::noinline]] IMPULSE_HOST_DEVICE double operator()(int i) const {
    return from<impulse::default_random_engine>(i) + from<impulse::taus88>(i) + from<impulse::ranlux48>(i);
  }
};

template <class T>
struct functions {
  IMPULSE_HOST_DEVICE impulse::complex<T> operator()(int i) const {
    const auto z = impulse::polar(static_cast<T>(0.5), static_cast<T>(i + 1));
    return exp(z) + log(z) + log10(z) + sqrt(z) + sin(z) + cos(z) + tan(z) + sinh(z) + cosh(z) + tanh(z) + asin(z) +
           acos(z) + atan(z) + asinh(z) + acosh(z) + atanh(z) + pow(z, 3) + 2 / conj(proj(z)) * norm(z) - abs(z) +
           arg(z);
  }
};

/// The digits 0 to 7 in a shuffled order.
struct deal {
  bool in_place;

  IMPULSE_HOST_DEVICE int operator()(int i) const {
    impulse::minstd_rand engine(static_cast<unsigned>(i + 1));
    const int sorted[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    int digits[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    if (in_place) {
      impulse::shuffle(impulse::par, digits + 0, digits + 8, engine);
    } else {
      impulse::shuffle_copy(impulse::seq, sorted + 0, sorted + 8, digits + 0, engine);
    }
    int packed = 0;
    for (const int digit : digits) packed = packed * 8 + digit;
    return packed;
  }
};

}  // namespace

TEST_CASE("engines and distributions give the host's numbers in a kernel") { check_against_host(draws{}); }

TEST_CASE("the complex functions give the host's numbers in a kernel") {
  check_against_host(functions<float>{});
  check_against_host(functions<double>{});
}

TEST_CASE("a callable can shuffle its own array") {
  int i = 0;
  for (const int packed : on_device(deal{false})) CHECK(packed == deal{false}(i++));

  std::vector<int> deals = on_device(deal{true});
  for (const int packed : deals) {
    int seen = 0;
    for (int place = 0; place < 8; ++place) seen |= 1 << (packed >> 3 * place & 7);
    CHECK(seen == 0xff);
  }
  std::sort(deals.begin(), deals.end());
  CHECK(std::unique(deals.begin(), deals.end()) - deals.begin() > count - 3);
}
