#include <peers/call_jobs.h>
#include <rows/add.h>
#include <rows/product.h>

#include <impulse/copy.h>
#include <impulse/device_ptr.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/transform.h>

namespace bench {
namespace {

template <class T>
auto transform(trial& row) {
  const job::transform<T> on{row.input<T>(shape::uniform), row.output<T>()};
  row.against(on);
  return [=](auto policy, auto count) {
    impulse::transform(policy, on.input, on.input + count, on.output, job::affine{});
  };
}

auto multiply(trial& row) {
  const job::multiply on{row.input<f64>(shape::uniform), row.input<f64>(shape::uniform), row.output<f64>()};
  row.against(on);
  return [=, pairs = impulse::make_zip_iterator(on.left, on.right)](auto policy, auto count) {
    impulse::transform(policy, pairs, pairs + count, on.output, product{});
  };
}

template <class T>
auto fill(trial& row) {
  const job::fill<T> on{row.output<T>(), T{7}};
  row.against(on);
  return [=](auto policy, auto count) { impulse::fill(policy, on.output, on.output + count, on.value); };
}

auto for_each(trial& row) {
  u32* const data = row.in_place(row.input<u32>(shape::uniform));
  row.against(job::for_each{data});
  return [=](auto policy, auto count) { impulse::for_each(policy, data, data + count, job::increment{}); };
}

auto copy(trial& row) {
  const job::copy on{row.input<u32>(shape::uniform), row.output<u32>()};
  row.against(on);
  return [=](auto policy, auto count) {
    const impulse::device_ptr<const u32> input(on.input);
    impulse::copy(policy, input, input + count, impulse::device_ptr<u32>(on.output));
  };
}

auto copy_reversed(trial& row) {
  const job::copy_reversed on{row.input<u32>(shape::uniform), row.output<u32>()};
  row.against(on);
  const auto backwards = impulse::make_reverse_iterator(impulse::device_ptr<const u32>(on.input) + row.count());
  return [=](auto policy, auto count) {
    impulse::copy(policy, backwards, backwards + count, impulse::device_ptr<u32>(on.output));
  };
}

const registration element_wise([] {
  add_calls("transform/u8", transform<u8>);
  add_calls("transform/u32", transform<u32>);
  add_calls("transform/zip", multiply);
  add_calls("fill/u8", fill<u8>);
  add_calls("fill/f64", fill<f64>);
  add_calls("for_each/u32", for_each);
  add_calls("copy/u32", copy);
  add_calls("copy/reversed", copy_reversed);
});

}  // namespace
}  // namespace bench
