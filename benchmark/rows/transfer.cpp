// Copies between the GPU and pageable memory, beside the runtime's own copy.
#include <harness/shapes.h>
#include <rows/add.h>

#include <impulse/copy.h>
#include <impulse/device_ptr.h>

#include <algorithm>

namespace bench {
namespace {

void add_runtime_copy(trial& row, u64* to, const u64* from) {
  const auto copy = [=, bytes = static_cast<std::size_t>(row.count()) * sizeof(u64)] {
    platform::copy(to, from, bytes);
  };
  row.add_peer({platform::backend == platform::kind::hip ? "hipMemcpy" : "cudaMemcpy",
                [=] { return finish(copy, platform::synchronize); }});
}

auto pageable(const trial& row) { return std::make_shared<std::vector<u64>>(static_cast<std::size_t>(row.count())); }

auto to_device(trial& row) {
  const auto host = pageable(row);
  platform::copy(host->data(), row.input<u64>(shape::uniform), host->size() * sizeof(u64));
  u64* const device = row.output<u64>();
  add_runtime_copy(row, device, host->data());
  return [=](auto policy, auto count) {
    impulse::copy(policy, host->data(), host->data() + count, impulse::device_ptr<u64>(device));
  };
}

auto to_host(trial& row) {
  const auto host = pageable(row);
  row.watch([=] { std::fill(host->begin(), host->end(), 0); },
            [=] { return digest_on_host(host->data(), std::ssize(*host)); });
  const impulse::device_ptr<const u64> device(row.input<u64>(shape::uniform));
  add_runtime_copy(row, host->data(), device.get());
  return [=](auto policy, auto count) { impulse::copy(policy, device, device + count, host->data()); };
}

const registration transfers([] {
  constexpr int gibibyte = 27;  // in words
  add_modes<mode::par>("transfer", "to_device/u64", {gibibyte}, to_device);
  add_modes<mode::par>("transfer", "to_host/u64", {gibibyte}, to_host);
});

}  // namespace
}  // namespace bench
