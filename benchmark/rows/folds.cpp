#include <peers/call_jobs.h>
#include <rows/add.h>
#include <rows/product.h>

#include <impulse/reduce.h>
#include <impulse/scan.h>
#include <impulse/transform_reduce.h>

namespace bench {
namespace {

template <class T>
auto reduce(trial& row) {
  const T* const input = row.input<T>(shape::summable);
  row.against(job::reduce<T>{input});
  return [=](auto policy, auto count) { return impulse::reduce(policy, input, input + count); };
}

template <class T>
auto scan(trial& row) {
  const job::scan<T> on{row.input<T>(shape::summable), row.output<T>()};
  row.against(on);
  return [=](auto policy, auto count) { impulse::inclusive_scan(policy, on.input, on.input + count, on.output); };
}

auto sum_of_squares(trial& row) {
  const u8* const input = row.input<u8>(shape::uniform);
  row.against(job::sum_of_squares{input});
  return [=](auto policy, auto count) {
    return impulse::transform_reduce(policy, input, input + count, job::square{}, u32{0}, impulse::plus<u32>{});
  };
}

auto dot_product(trial& row) {
  const job::dot_product on{row.input<f64>(shape::summable), row.input<f64>(shape::summable)};
  row.against(on);
  return [pairs = impulse::make_zip_iterator(on.left, on.right)](auto policy, auto count) {
    return impulse::transform_reduce(policy, pairs, pairs + count, product{}, 0.0, impulse::plus<f64>{});
  };
}

const registration folds([] {
  add_calls("reduce/u32", reduce<u32>);
  add_calls("reduce/f32", reduce<f32>);
  add_calls("scan/u32", scan<u32>);
  add_calls("scan/f32", scan<f32>);
  add_calls("transform_reduce/u8", sum_of_squares);
  add_calls("transform_reduce/zip", dot_product);
});

}  // namespace
}  // namespace bench
