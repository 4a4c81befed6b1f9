#include <impulse/complex.h>
#include <impulse/device_vector.h>
#include <impulse/random.h>
#include <impulse/shuffle.h>
#include <impulse/transform.h>

#include <catch2/catch_test_macros.hpp>

#include <numbers>

TEST_CASE("examples of the random engines") {
  {
    // --8<-- [start:linear_congruential_engine]
    // --8<-- [start:random_linear_congruential_engine]
    const auto nth_number = [](int n) {
      impulse::default_random_engine engine(42);  // a linear_congruential_engine
      engine.discard(static_cast<unsigned>(n));
      return engine();
    };
    impulse::device_vector<unsigned> v(100);
    impulse::transform(impulse::counting_iterator(0), impulse::counting_iterator(100), v.begin(), nth_number);
    CHECK(v[0] == 42U * 48271U);
    // --8<-- [end:random_linear_congruential_engine]
    // --8<-- [end:linear_congruential_engine]
  }
  {
    // --8<-- [start:linear_feedback_shift_engine]
    // --8<-- [start:random_linear_feedback_shift_engine]
    // --8<-- [start:xor_combine_engine]
    // --8<-- [start:random_xor_combine_engine]
    using first = impulse::linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12>;
    using second = impulse::linear_feedback_shift_engine<std::uint32_t, 32, 29, 2, 4>;
    impulse::xor_combine_engine<first, 0, second> mixed(1234);
    CHECK(mixed() == (first(1234)() ^ second(1234)()));
    // --8<-- [end:random_xor_combine_engine]
    // --8<-- [end:xor_combine_engine]
    // --8<-- [end:random_linear_feedback_shift_engine]
    // --8<-- [end:linear_feedback_shift_engine]
  }
  {
    // --8<-- [start:subtract_with_carry_engine]
    // --8<-- [start:random_subtract_with_carry_engine]
    impulse::subtract_with_carry_engine<std::uint32_t, 24, 10, 24> engine;  // ranlux24_base
    engine.discard(9999);
    CHECK(engine() == 7937952);
    // --8<-- [end:random_subtract_with_carry_engine]
    // --8<-- [end:subtract_with_carry_engine]
  }
  {
    // --8<-- [start:discard_block_engine]
    // --8<-- [start:random_discard_block_engine]
    impulse::discard_block_engine<impulse::minstd_rand, 3, 1> every_third;
    impulse::minstd_rand every;
    every_third.discard(2);
    every.discard(6);
    CHECK(every_third() == every());
    // --8<-- [end:random_discard_block_engine]
    // --8<-- [end:discard_block_engine]
  }
}

TEST_CASE("examples of the distributions") {
  {
    // --8<-- [start:uniform_int_distribution]
    // --8<-- [start:random_uniform_int_distribution]
    impulse::taus88 engine(42);
    impulse::uniform_int_distribution<int> die(1, 6);
    CHECK(die(engine) == 1);
    // --8<-- [end:random_uniform_int_distribution]
    // --8<-- [end:uniform_int_distribution]
  }
  {
    // --8<-- [start:uniform_real_distribution]
    // --8<-- [start:random_uniform_real_distribution]
    impulse::default_random_engine engine(42);
    const float x = impulse::uniform_real_distribution<float>(-1, 3)(engine);
    CHECK((-1 <= x && x < 3));
    // --8<-- [end:random_uniform_real_distribution]
    // --8<-- [end:uniform_real_distribution]
  }
  {
    // --8<-- [start:normal_distribution]
    // --8<-- [start:random_normal_distribution]
    impulse::default_random_engine engine(42);
    impulse::normal_distribution<double> height(170, 10);
    double sum = 0;
    for (int i = 0; i < 10000; ++i) sum += height(engine);
    CHECK(std::lround(sum / 10000) == 170);
    // --8<-- [end:random_normal_distribution]
    // --8<-- [end:normal_distribution]
  }
}

TEST_CASE("examples of shuffling") {
  {
    // --8<-- [start:shuffle]
    impulse::device_vector<int> v{0, 1, 2, 3, 4};
    impulse::shuffle(v.begin(), v.end(), impulse::default_random_engine(42));
    CHECK(v == impulse::device_vector<int>{2, 4, 3, 0, 1});
    // --8<-- [end:shuffle]
  }
  {
    // --8<-- [start:shuffle_copy]
    const impulse::counting_iterator<int> first(0);
    impulse::device_vector<int> order(5);
    impulse::shuffle_copy(first, first + 5, order.begin(), impulse::default_random_engine(42));
    CHECK(order == impulse::device_vector<int>{2, 4, 3, 0, 1});
    // --8<-- [end:shuffle_copy]
  }
}

TEST_CASE("examples of complex numbers") {
  {
    // --8<-- [start:complex]
    const impulse::complex<float> z(1, 2);
    const impulse::complex<double> w = 2.0 * z + z * z;
    CHECK(w == std::complex<double>(-1, 8));
    // --8<-- [end:complex]
  }
  {
    // --8<-- [start:abs]
    // --8<-- [start:arg]
    // --8<-- [start:norm]
    // --8<-- [start:conj]
    // --8<-- [start:polar]
    // --8<-- [start:proj]
    const impulse::complex<double> z(3, 4);
    CHECK(impulse::abs(z) == 5);
    CHECK(z * impulse::conj(z) == impulse::norm(z));
    CHECK(impulse::abs(impulse::polar(5.0, impulse::arg(z)) - z) < 1e-12);
    CHECK(impulse::proj(z) == z);
    // --8<-- [end:proj]
    // --8<-- [end:polar]
    // --8<-- [end:conj]
    // --8<-- [end:norm]
    // --8<-- [end:arg]
    // --8<-- [end:abs]
  }
  {
    // --8<-- [start:exp]
    // --8<-- [start:log]
    // --8<-- [start:log10]
    // --8<-- [start:sqrt]
    // --8<-- [start:pow]
    const impulse::complex<double> i = impulse::sqrt(impulse::complex<double>(-1));
    CHECK(impulse::abs(impulse::exp(i * std::numbers::pi) + 1) < 1e-12);
    CHECK(impulse::abs(impulse::log(i) - i * std::numbers::pi / 2) < 1e-12);
    CHECK(impulse::abs(impulse::log10(impulse::pow(10, i)) - i) < 1e-12);
    // --8<-- [end:pow]
    // --8<-- [end:sqrt]
    // --8<-- [end:log10]
    // --8<-- [end:log]
    // --8<-- [end:exp]
  }
  {
    // --8<-- [start:sin]
    // --8<-- [start:asin]
    // --8<-- [start:cos]
    // --8<-- [start:acos]
    // --8<-- [start:tan]
    // --8<-- [start:atan]
    const impulse::complex<double> z(0.5, 0.25);
    CHECK(impulse::abs(impulse::asin(impulse::sin(z)) - z) < 1e-12);
    CHECK(impulse::abs(impulse::acos(impulse::cos(z)) - z) < 1e-12);
    CHECK(impulse::abs(impulse::atan(impulse::tan(z)) - z) < 1e-12);
    // --8<-- [end:atan]
    // --8<-- [end:tan]
    // --8<-- [end:acos]
    // --8<-- [end:cos]
    // --8<-- [end:asin]
    // --8<-- [end:sin]
  }
  {
    // --8<-- [start:sinh]
    // --8<-- [start:asinh]
    // --8<-- [start:cosh]
    // --8<-- [start:acosh]
    // --8<-- [start:tanh]
    // --8<-- [start:atanh]
    const impulse::complex<double> z(0.5, 0.25);
    CHECK(impulse::abs(impulse::asinh(impulse::sinh(z)) - z) < 1e-12);
    CHECK(impulse::abs(impulse::acosh(impulse::cosh(z)) - z) < 1e-12);
    CHECK(impulse::abs(impulse::atanh(impulse::tanh(z)) - z) < 1e-12);
    // --8<-- [end:atanh]
    // --8<-- [end:tanh]
    // --8<-- [end:acosh]
    // --8<-- [end:cosh]
    // --8<-- [end:asinh]
    // --8<-- [end:sinh]
  }
}
