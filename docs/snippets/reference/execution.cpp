#include <impulse/buffer.h>
#include <impulse/deferred.h>
#include <impulse/device_vector.h>
#include <impulse/execution_policy.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/memory_resource.h>
#include <impulse/no_wait_scope.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/sequence.h>
#include <impulse/sort.h>
#include <impulse/stream.h>

#include <catch2/catch_test_macros.hpp>

#include <list>
#include <memory>
#include <string>
#include <vector>

TEST_CASE("par") {
  // --8<-- [start:par]
  // --8<-- [start:par_t]
  impulse::device_vector<int> v{1, 2, 3};
  int sum = impulse::reduce(impulse::par, v.begin(), v.end());  // waits
  CHECK(sum == 6);
  // --8<-- [end:par_t]
  // --8<-- [end:par]
}

TEST_CASE("device") {
  // --8<-- [start:device]
  // --8<-- [start:device_t]
  impulse::device_vector<int> v{1, 2, 3};
  CHECK(impulse::reduce(impulse::device, v.begin(), v.end()) == 6);
  // --8<-- [end:device_t]
  // --8<-- [end:device]
}

TEST_CASE("par_eager") {
  // --8<-- [start:par_eager]
  // --8<-- [start:par_eager_t]
  impulse::device_vector<int> v(3);
  impulse::fill(impulse::par_eager, v.begin(), v.end(), 2);           // returns once it is queued
  int sum = impulse::reduce(impulse::par_eager, v.begin(), v.end());  // waits, to return an int
  CHECK(sum == 6);
  // --8<-- [end:par_eager_t]
  // --8<-- [end:par_eager]
}

TEST_CASE("par_nosync") {
  // --8<-- [start:par_nosync]
  // --8<-- [start:par_nosync_t]
  impulse::device_vector<int> v(3);
  impulse::fill(impulse::par_nosync, v.begin(), v.end(), 2);
  impulse::deferred<int> sum = impulse::reduce(impulse::par_nosync, v.begin(), v.end());
  CHECK(sum.get() == 6);  // the only wait
  // --8<-- [end:par_nosync_t]
  // --8<-- [end:par_nosync]
}

TEST_CASE("seq") {
  // --8<-- [start:seq]
  int few[] = {3, 1, 2};  // in a kernel, a thread's own
  impulse::sort(impulse::seq, few, few + 3);
  CHECK(few[0] == 1);
  // --8<-- [end:seq]
}

TEST_CASE("host") {
  // --8<-- [start:host]
  std::list<std::string> words{"in ", "order"};
  std::string joined;
  impulse::for_each(impulse::host, words.begin(), words.end(), [&](const std::string& word) { joined += word; });
  CHECK(joined == "in order");
  // --8<-- [end:host]
}

TEST_CASE("the CPU's policies") {
  // --8<-- [start:cpu_par_nosync]
  // --8<-- [start:cpu_stream]
  std::vector<int> v{3, 1, 2};
  impulse::cpu::stream queue;
  impulse::sort(impulse::cpu::par_nosync.on(queue), v.begin(), v.end());
  queue.synchronize();
  CHECK(v == std::vector<int>{1, 2, 3});
  // --8<-- [end:cpu_stream]
  // --8<-- [end:cpu_par_nosync]
}

TEST_CASE("basic_policy") {
  // --8<-- [start:basic_policy]
  // --8<-- [start:returns]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::stream stream;
  impulse::memory_budget budget(1 << 20);
  auto queued = impulse::par_nosync.on(stream).with(budget);
  auto blocking = queued.returning<impulse::returns::when_done>();
  CHECK(impulse::reduce(blocking, v.begin(), v.end()) == 6);
  // --8<-- [end:returns]
  // --8<-- [end:basic_policy]
}

TEST_CASE("execution_policy") {
  // --8<-- [start:execution_policy]
  impulse::device_vector<int> v{1, 2, 3};
  auto sum = [&](impulse::execution_policy auto policy) { return impulse::reduce(policy, v.begin(), v.end()); };
  CHECK(sum(impulse::par) == sum(impulse::par_nosync).get());
  // --8<-- [end:execution_policy]
}

TEST_CASE("synchronize") {
  // --8<-- [start:synchronize]
  impulse::device_vector<int> v{1, 2, 3};
  auto sum = impulse::reduce(impulse::par_nosync, v.begin(), v.end());
  impulse::synchronize(impulse::par_nosync);
  CHECK(sum.ready());
  // --8<-- [end:synchronize]
}

TEST_CASE("stream") {
  // --8<-- [start:stream]
  impulse::device_vector<int> v(3);
  impulse::stream producer, consumer;
  impulse::fill(impulse::par_nosync.on(producer), v.begin(), v.end(), 2);
  consumer.wait(producer);  // the host goes on
  CHECK(impulse::reduce(impulse::par.on(consumer), v.begin(), v.end()) == 6);
  // --8<-- [end:stream]
}

TEST_CASE("deferred") {
  // --8<-- [start:deferred]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::deferred<int> sum = impulse::reduce(impulse::par_nosync, v.begin(), v.end());
  impulse::fill(impulse::par_nosync, v.begin(), v.end(), sum);  // no wait
  CHECK(sum.get() == 6);
  CHECK(v == impulse::device_vector<int>{6, 6, 6});
  // --8<-- [end:deferred]
}

TEST_CASE("eval") {
  // --8<-- [start:eval]
  impulse::device_vector<double> v{1, 2, 6};
  auto sum = impulse::reduce(impulse::par_nosync, v.begin(), v.end());
  auto mean = impulse::eval(impulse::par_nosync, impulse::divides<>{}, sum, 3.0);
  CHECK(mean.get() == 3.0);
  // --8<-- [end:eval]
}

TEST_CASE("load and store") {
  // --8<-- [start:load]
  // --8<-- [start:store]
  impulse::device_vector<int> v{1, 2, 3};
  auto last = impulse::load(impulse::par_nosync, v.end() - 1);
  impulse::store(impulse::par_nosync, last, v.begin());
  CHECK(v == impulse::device_vector<int>{3, 2, 3});
  // --8<-- [end:store]
  // --8<-- [end:load]
}

TEST_CASE("at_most") {
  // --8<-- [start:at_most]
  impulse::device_vector<int> v(4), written_by_a_kernel{2};
  auto loaded = impulse::load(impulse::par_nosync, written_by_a_kernel.begin());
  auto count = impulse::at_most(impulse::par_nosync, loaded, v.size());
  impulse::fill_n(impulse::par_nosync, v.begin(), count, 7);
  CHECK(v == impulse::device_vector<int>{7, 7, 0, 0});
  // --8<-- [end:at_most]
}

TEST_CASE("plan") {
  // --8<-- [start:plan]
  // --8<-- [start:compile]
  impulse::device_vector<int> v{1, 2, 3};
  auto plan =
      impulse::compile(impulse::par_nosync, [&](auto policy) { return impulse::reduce(policy, v.begin(), v.end()); });
  CHECK(plan.launch().get() == 6);
  v[0] = 10;
  CHECK(plan.launch().get() == 15);
  // --8<-- [end:compile]
  // --8<-- [end:plan]
}

TEST_CASE("buffer") {
  // --8<-- [start:buffer]
  impulse::stream stream;
  auto policy = impulse::par_nosync.on(stream);
  impulse::buffer<int> numbers(policy, 100);
  impulse::sequence(policy, numbers.begin(), numbers.end(), 1);
  CHECK(impulse::reduce(policy, numbers.begin(), numbers.end()).get() == 5050);
  // --8<-- [end:buffer]
}

TEST_CASE("no_wait_scope") {
  // --8<-- [start:no_wait_scope]
  // --8<-- [start:would_wait]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::no_wait_scope no_waits;
  auto sum = impulse::reduce(impulse::par_nosync, v.begin(), v.end());
  CHECK_THROWS_AS(sum.get(), impulse::would_wait);
  // --8<-- [end:would_wait]
  // --8<-- [end:no_wait_scope]
}

TEST_CASE("capacity_exceeded") {
  // --8<-- [start:capacity_exceeded]
  auto count = impulse::at_most(impulse::par_nosync, 150, 100);
  CHECK(count.bound() == 100);
  CHECK_THROWS_AS(impulse::synchronize(impulse::par_nosync), impulse::capacity_exceeded);
  // --8<-- [end:capacity_exceeded]
}

TEST_CASE("stale_result") {
  // --8<-- [start:stale_result]
  impulse::device_vector<int> v{1, 2, 3};
  auto plan =
      impulse::compile(impulse::par_nosync, [&](auto policy) { return impulse::reduce(policy, v.begin(), v.end()); });
  auto unread = plan.launch();
  plan.launch();
  CHECK_THROWS_AS(unread.get(), impulse::stale_result);
  // --8<-- [end:stale_result]
}

TEST_CASE("memory_budget") {
  // --8<-- [start:memory_budget]
  // --8<-- [start:out_of_memory]
  impulse::memory_budget budget(4096);
  auto policy = impulse::par_nosync.with(budget);
  impulse::buffer<int> fits(policy, 1024);
  CHECK(budget.used() == 4096);
  CHECK_THROWS_AS(impulse::buffer<int>(policy, 1), impulse::out_of_memory);
  // --8<-- [end:out_of_memory]
  // --8<-- [end:memory_budget]
}

TEST_CASE("workspace") {
  // --8<-- [start:workspace]
  // --8<-- [start:scratch_bytes]
  impulse::device_vector<int> keys{3, 1, 2}, values{30, 10, 20};
  auto sort = [&](auto policy) { impulse::sort_by_key(policy, keys.begin(), keys.end(), values.begin()); };
  impulse::buffer<char> memory(impulse::par, impulse::scratch_bytes(impulse::par, sort));
  sort(impulse::par.with(impulse::workspace(memory.data(), memory.size())));
  CHECK(values == impulse::device_vector<int>{10, 20, 30});
  // --8<-- [end:scratch_bytes]
  // --8<-- [end:workspace]
}

TEST_CASE("trim") {
  // --8<-- [start:trim]
  impulse::device_vector<int> keys{3, 1, 2}, values{30, 10, 20};
  impulse::sort_by_key(impulse::par, keys.begin(), keys.end(), values.begin());
  impulse::trim();  // the pool gives the sort's scratch back
  CHECK(values == impulse::device_vector<int>{10, 20, 30});
  // --8<-- [end:trim]
}

TEST_CASE("stream_ordered") {
  // --8<-- [start:stream_ordered]
  std::vector<int> keys{3, 1, 2}, values{30, 10, 20};
  std::allocator<char> allocator;
  auto policy = impulse::cpu::par(impulse::stream_ordered(allocator));
  impulse::sort_by_key(policy, keys.begin(), keys.end(), values.begin());
  CHECK(values == std::vector<int>{10, 20, 30});
  // --8<-- [end:stream_ordered]
}
