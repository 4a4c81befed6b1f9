// Prints what each row of the catalogue is seen to do, from which the docs make their table of algorithms. Each line
// has the tab-separated fields of the first.
#include <impulse/memory_resource.h>
#include <impulse/plan.h>

#include <cxxabi.h>
#include <support/trial.h>

#include <cstdlib>
#include <iostream>
#include <memory>

namespace support {
namespace {

std::string name_of(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                    std::free);
  return name ? name.get() : type.name();
}

template <class Call>
bool waits(const Call& call) {
  try {
    const impulse::no_wait_scope scope;
    static_cast<void>(call());
    return false;
  } catch (const impulse::would_wait&) {
    return true;
  }
}

void survey(const algorithm& row) {
  const overload& call = row.call;
  trial run(row);
  const auto refill = [&] {
    run.stream().synchronize();
    run.set({0, 100, 1});
    run.queue_input();
  };
  const auto observe = [&](const auto& under, const auto& policy) {
    refill();
    std::cout << '\t' << name_of(under(policy, run.known()).type());
    refill();
    std::cout << '\t' << waits([&] { return under(policy, run.known()); });
  };

  std::cout << call.name;
  observe(call.blocking, impulse::par.on(run.stream()));
  observe(call.eager, impulse::par_eager.on(run.stream()));
  observe(call.queued, run.policy());

  refill();
  const auto with_deferred_arguments = [&](impulse::par_nosync_t on) { return call.late(on, run.late(on)); };
  std::cout << '\t' << !waits([&] { return impulse::compile(run.policy(), with_deferred_arguments); });

  // Measuring runs nothing, so the ranges may be longer than their arrays.
  for (const index count : {index{1} << 16, index{1} << 26}) {
    const auto measured = [&](impulse::par_nosync_t on) {
      return call.queued(on, lay_out(run.known().first, count, 1));
    };
    std::cout << '\t' << impulse::scratch_bytes(run.policy(), measured);
  }
  std::cout << '\n';
  run.stream().synchronize();
}

}  // namespace
}  // namespace support

int main() {
  std::cout << "name\tpar returns\tpar waits\tpar_eager returns\tpar_eager waits\tpar_nosync returns\tpar_nosync waits"
               "\trecords\tscratch 16\tscratch 26\n";
  for (const support::family* family : support::family::all()) {
    for (const support::algorithm& row : family->rows()) support::survey(row);
  }
}
