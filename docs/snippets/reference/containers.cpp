#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/host_vector.h>
#include <impulse/pinned_vector.h>
#include <impulse/sequence.h>
#include <impulse/universal_vector.h>

#include <catch2/catch_test_macros.hpp>

#include <vector>

TEST_CASE("the example of device_vector") {
  // --8<-- [start:device_vector]
  impulse::device_vector<int> v = std::vector<int>{1, 2};
  v.push_back(3);
  v[0] = 7;
  CHECK(v == std::vector<int>{7, 2, 3});
  // --8<-- [end:device_vector]
}

TEST_CASE("the example of host_vector") {
  // --8<-- [start:host_vector]
  const impulse::device_vector<int> on_device{1, 2, 3};
  const impulse::host_vector<int> on_host = on_device;  // one copy
  CHECK(on_host[2] == 3);
  // --8<-- [end:host_vector]
}

TEST_CASE("the example of pinned_vector") {
  // --8<-- [start:pinned_vector]
  const impulse::device_vector<int> v{1, 2, 3};
  impulse::pinned_vector<int> results(3);
  impulse::copy(impulse::par_nosync, v.begin(), v.end(), results.begin());  // does not wait
  impulse::synchronize(impulse::par_nosync);
  CHECK(results[2] == 3);
  // --8<-- [end:pinned_vector]
}

TEST_CASE("the example of universal_vector") {
  // --8<-- [start:universal_vector]
  // --8<-- [start:universal_ptr]
  impulse::universal_vector<int> v(3);
  const impulse::universal_ptr<int> first = v.data();
  impulse::sequence(first, first + 3);  // on the device
  const int& last = first[2];           // on the host, with no copy
  CHECK(last == 2);
  // --8<-- [end:universal_ptr]
  // --8<-- [end:universal_vector]
}

TEST_CASE("the example of no_init and default_init") {
  // --8<-- [start:no_init]
  // --8<-- [start:default_init]
  impulse::device_vector<int> v(2, impulse::no_init);  // no kernel runs
  v.resize(3, impulse::default_init);                  // nor here, since an int has no constructor
  impulse::sequence(v.begin(), v.end());
  CHECK(v == impulse::device_vector<int>{0, 1, 2});
  // --8<-- [end:default_init]
  // --8<-- [end:no_init]
}

TEST_CASE("the example of device_ptr and its casts") {
  // --8<-- [start:device_ptr]
  // --8<-- [start:device_pointer_cast]
  // --8<-- [start:raw_pointer_cast]
  impulse::device_vector<int> v(3);
  int* raw = impulse::raw_pointer_cast(v.data());  // for your own kernel
  const impulse::device_ptr<int> marked = impulse::device_pointer_cast(raw);
  impulse::sequence(marked, marked + 3);  // on the device, because of the pointer's type
  CHECK(marked[2] == 2);
  // --8<-- [end:raw_pointer_cast]
  // --8<-- [end:device_pointer_cast]
  // --8<-- [end:device_ptr]
}

TEST_CASE("the example of device_reference") {
  // --8<-- [start:device_reference]
  // --8<-- [start:swap]
  impulse::device_vector<int> v{1, 2};
  const impulse::device_reference<int> first = v[0];
  first += 10;
  impulse::swap(first, v[1]);
  CHECK(v == impulse::device_vector<int>{2, 11});
  // --8<-- [end:swap]
  // --8<-- [end:device_reference]
}

TEST_CASE("the example of raw_reference_cast") {
  // --8<-- [start:raw_reference_cast]
  impulse::device_vector<int> v{1, 2};
  int& element = impulse::raw_reference_cast(v[1]);  // only device code may read it
  CHECK(&element == v.data().get() + 1);
  // --8<-- [end:raw_reference_cast]
}
