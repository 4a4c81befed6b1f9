// The jobs that Thrust covers on an NVIDIA GPU. They need a peer on an AMD one too, where rocThrust may be absent.
#include <peers/call_jobs.h>
#include <peers/rocprim.h>

namespace bench {
namespace {

struct product {
  BENCH_HOST_DEVICE f64 operator()(const rocprim::tuple<f64, f64>& pair) const {
    return rocprim::get<0>(pair) * rocprim::get<1>(pair);
  }
};

struct incremented {
  BENCH_HOST_DEVICE u32 operator()(u32 x) const { return x + 1; }
};

auto zip(const f64* left, const f64* right) { return rocprim::make_zip_iterator(rocprim::make_tuple(left, right)); }

template <class Input, class T, class Function = rocprim::identity<T>>
void add_transform(trial& row, Input input, T* output, unsigned n, Function function = {}) {
  add_queued(row, [=] { gpu::check(rocprim::transform(input, output, n, function, gpu::stream())); });
}

template <class T, class Input, class Function>
void add_sum(trial& row, Input input, unsigned n, Function function) {
  const cell<T> total(row);
  add_vendor(row, vendor::sum(rocprim::make_transform_iterator(input, function), total.address, n), total);
}

const registration adaptors([] {
  offer_vendor<job::transform<u8>, job::transform<u32>>(
      [](trial& row, auto on, auto n) { add_transform(row, on.input, on.output, n, job::affine{}); });
  offer_vendor<job::multiply>(
      [](trial& row, auto on, auto n) { add_transform(row, zip(on.left, on.right), on.output, n, product{}); });
  offer_vendor<job::fill<u8>, job::fill<f64>>(
      [](trial& row, auto on, auto n) { add_transform(row, rocprim::make_constant_iterator(on.value), on.output, n); });
  offer_vendor<job::for_each>(
      [](trial& row, auto on, auto n) { add_transform(row, on.data, on.data, n, incremented{}); });
  offer_vendor<job::copy>([](trial& row, auto on, auto n) { add_transform(row, on.input, on.output, n); });
  offer_vendor<job::copy_reversed>([](trial& row, auto on, auto n) {
    add_transform(row, rocprim::make_reverse_iterator(on.input + n), on.output, n);
  });
  offer_vendor<job::sum_of_squares>([](trial& row, auto on, auto n) { add_sum<u32>(row, on.input, n, job::square{}); });
  offer_vendor<job::dot_product>(
      [](trial& row, auto on, auto n) { add_sum<f64>(row, zip(on.left, on.right), n, product{}); });
  offer_vendor<job::copy_positions_if>([](trial& row, auto on, auto n) {
    const cell<unsigned> kept(row);
    const rocprim::counting_iterator<u32> positions(0);
    add_vendor(row, vendor::select(positions, on.stencil, on.output, kept.address, n, job::is_even{}), kept);
  });
});

}  // namespace
}  // namespace bench
