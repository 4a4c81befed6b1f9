// Solves a sparse system by conjugate gradients. Every dot product and step size stays on the device, so the host
// queues all the steps ahead, and waits once.
#include <impulse/buffer.h>
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/device_vector.h>
#include <impulse/fill.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/pinned_vector.h>
#include <impulse/transform.h>
#include <impulse/transform_reduce.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

constexpr int side = 48;
constexpr int unknowns = side * side;
constexpr int steps = 30;

using policy_type = impulse::par_nosync_t;
using vector = impulse::buffer<double>;
using impulse::raw_pointer_cast;

struct entry {
  int column;
  double value;
};

/// Compressed rows.
template <template <class...> class Vector>
struct matrix {
  Vector<int> row_starts;
  Vector<entry> entries;
};

/// One implicit step of heat flow on a square plate: symmetric and positive definite.
matrix<std::vector> heat_matrix() {
  matrix<std::vector> heat{{0}, {}};
  for (int row = 0; row < unknowns; ++row) {
    if (row >= side) heat.entries.push_back({row - side, -1});
    if (row % side > 0) heat.entries.push_back({row - 1, -1});
    heat.entries.push_back({row, 4.5});
    if (row % side < side - 1) heat.entries.push_back({row + 1, -1});
    if (row + side < unknowns) heat.entries.push_back({row + side, -1});
    heat.row_starts.push_back(static_cast<int>(heat.entries.size()));
  }
  return heat;
}

struct row_times_vector {
  const int* row_starts;
  const entry* entries;
  const double* x;

  IMPULSE_HOST_DEVICE double operator()(int row) const {
    double sum = 0;
    for (int i = row_starts[row]; i < row_starts[row + 1]; ++i) sum += entries[i].value * x[entries[i].column];
    return sum;
  }
};

struct product_at {
  const double* a;
  const double* b;

  IMPULSE_HOST_DEVICE double operator()(int i) const { return a[i] * b[i]; }
};

/// A solve that has converged exactly takes steps of zero.
struct ratio {
  double sign = 1;

  IMPULSE_HOST_DEVICE double operator()(double a, double b) const { return b == 0 ? 0 : sign * a / b; }
};

template <class View>
struct plus_scaled {
  View scale;

  IMPULSE_HOST_DEVICE double operator()(double a, double b) const { return a + *scale * b; }
};

constexpr impulse::counting_iterator<int> indices(0);

impulse::deferred<double> dot(policy_type policy, const vector& a, const vector& b) {
  const product_at products{raw_pointer_cast(a.data()), raw_pointer_cast(b.data())};
  return impulse::transform_reduce(policy, indices, indices + unknowns, products, 0.0, impulse::plus<>{});
}

/// `sum = a + scale * b`
void add_scaled(policy_type policy, vector& sum, const vector& a, const impulse::deferred<double>& scale,
                const vector& b) {
  const auto view = scale.view();
  impulse::transform(policy, a.begin(), a.end(), b.begin(), sum.begin(), plus_scaled<decltype(view)>{view});
}

/// Queues the solve of `a x = b`, and overwrites `b` with `x`. Returns the square of the residual's length.
impulse::deferred<double> solve(policy_type policy, const matrix<impulse::device_vector>& a,
                                impulse::pinned_vector<double>& b_then_x) {
  vector x(policy, unknowns), residual(policy, unknowns), direction(policy, unknowns), image(policy, unknowns);
  impulse::fill(policy, x.begin(), x.end(), 0.0);
  impulse::copy(policy, b_then_x.begin(), b_then_x.end(), residual.begin());
  impulse::copy(policy, residual.begin(), residual.end(), direction.begin());
  const row_times_vector times_direction{raw_pointer_cast(a.row_starts.data()), raw_pointer_cast(a.entries.data()),
                                         raw_pointer_cast(direction.data())};

  auto error = dot(policy, residual, residual);
  for (int step = 0; step < steps; ++step) {
    impulse::transform(policy, indices, indices + unknowns, image.begin(), times_direction);
    const auto curvature = dot(policy, direction, image);
    add_scaled(policy, x, x, impulse::eval(policy, ratio{}, error, curvature), direction);
    add_scaled(policy, residual, residual, impulse::eval(policy, ratio{-1}, error, curvature), image);
    const auto next_error = dot(policy, residual, residual);
    add_scaled(policy, direction, residual, impulse::eval(policy, ratio{}, next_error, error), direction);
    error = next_error;
  }
  impulse::copy(policy, x.begin(), x.end(), b_then_x.begin());
  return error;
}

std::vector<double> serial_solve(const matrix<std::vector>& a, const std::vector<double>& b) {
  const auto serial_dot = [](const auto& u, const auto& v) {
    return std::inner_product(u.begin(), u.end(), v.begin(), 0.0);
  };
  std::vector<double> x(b.size()), residual = b, direction = b, image(b.size());
  const row_times_vector times_direction{a.row_starts.data(), a.entries.data(), direction.data()};
  for (int step = 0; step < steps; ++step) {
    for (std::size_t i = 0; i < b.size(); ++i) image[i] = times_direction(static_cast<int>(i));
    const double error = serial_dot(residual, residual);
    const double length = error / serial_dot(direction, image);
    for (std::size_t i = 0; i < b.size(); ++i) {
      x[i] += length * direction[i];
      residual[i] -= length * image[i];
    }
    const double kept = serial_dot(residual, residual) / error;
    for (std::size_t i = 0; i < b.size(); ++i) direction[i] = residual[i] + kept * direction[i];
  }
  return x;
}

}  // namespace

int main() try {
  const matrix<std::vector> heat = heat_matrix();
  std::vector<double> sources(unknowns);
  for (std::size_t i = 0; i < sources.size(); i += 37) sources[i] = 1;

  const matrix<impulse::device_vector> on_device{heat.row_starts, heat.entries};
  impulse::pinned_vector<double> x(sources.begin(), sources.end());
  const impulse::stream stream;
  const auto error = [&] {
    const impulse::no_wait_scope no_waits;  // a hidden wait would throw
    return solve(impulse::par_nosync.on(stream), on_device, x);
  }();
  stream.synchronize();  // the one wait

  const double residual = std::sqrt(error.get());
  std::cout << "After " << steps << " steps on " << unknowns << " unknowns the residual is " << residual << ".\n";
  if (!(residual < 1e-4)) throw std::logic_error("the solve has not converged");

  // The two add up their dot products in different orders, so their last bits differ.
  const std::vector<double> expected = serial_solve(heat, sources);
  const auto is_close = [](double a, double b) { return std::abs(a - b) < 1e-11; };
  if (!std::equal(x.begin(), x.end(), expected.begin(), is_close)) throw std::logic_error("the serial solve disagrees");
  std::cout << "The serial version agrees.\n";
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "conjugate_gradient: " << error.what() << '\n';
  return EXIT_FAILURE;
}
