#include <impulse/device_delete.h>
#include <impulse/device_make_unique.h>
#include <impulse/device_vector.h>
#include <impulse/memory.h>
#include <impulse/mr/disjoint_sync_pool.h>
#include <impulse/mr/disjoint_tls_pool.h>
#include <impulse/mr/sync_pool.h>
#include <impulse/mr/tls_pool.h>
#include <impulse/per_device_resource.h>
#include <impulse/sequence.h>
#include <impulse/system/cpp/memory.h>
#include <impulse/system_error.h>

#include <catch2/catch_test_macros.hpp>

#include <cerrno>
#include <cstdint>
#include <memory>
#include <vector>

TEST_CASE("the example of device_malloc and device_free") {
  // --8<-- [start:device_malloc]
  // --8<-- [start:device_free]
  const impulse::device_ptr<int> block = impulse::device_malloc<int>(3);
  impulse::sequence(block, block + 3);
  CHECK(block[2] == 2);
  impulse::device_free(block);
  // --8<-- [end:device_free]
  // --8<-- [end:device_malloc]
}

TEST_CASE("the example of device_new and device_delete") {
  // --8<-- [start:device_new]
  // --8<-- [start:device_delete]
  const impulse::device_ptr<int> zeros = impulse::device_new<int>(3);
  CHECK(zeros[2] == 0);
  impulse::device_delete(zeros, 3);
  // --8<-- [end:device_delete]
  // --8<-- [end:device_new]
}

TEST_CASE("the example of device_allocator") {
  // --8<-- [start:device_allocator]
  struct starts_at_one : impulse::device_allocator<int> {
    __host__ __device__ void construct(int* element) { *element = 1; }
  };
  const impulse::device_vector<int, starts_at_one> v(3);
  CHECK(v == std::vector<int>{1, 1, 1});
  // --8<-- [end:device_allocator]
}

TEST_CASE("the example of device_make_unique") {
  // --8<-- [start:device_make_unique]
  const auto counter = impulse::device_make_unique<int>(7);
  *counter.get() += 1;
  CHECK(*counter.get() == 8);
  // --8<-- [end:device_make_unique]
}

TEST_CASE("the example of allocate_unique") {
  // --8<-- [start:allocate_unique]
  // --8<-- [start:allocate_unique_n]
  const impulse::device_allocator<int> allocator;
  const auto one = impulse::allocate_unique<int>(allocator, 7);
  const auto three = impulse::allocate_unique_n<int>(allocator, 3, 7);
  CHECK(three.get()[2] == *one.get());
  // --8<-- [end:allocate_unique_n]
  // --8<-- [end:allocate_unique]
}

TEST_CASE("the example of uninitialized_allocate_unique") {
  // --8<-- [start:uninitialized_allocate_unique]
  // --8<-- [start:uninitialized_allocate_unique_n]
  const impulse::device_allocator<int> allocator;
  const auto one = impulse::uninitialized_allocate_unique<int>(allocator);
  const auto three = impulse::uninitialized_allocate_unique_n<int>(allocator, 3);
  impulse::sequence(three.get(), three.get() + 3);
  *one.get() = three.get()[2];
  CHECK(*one.get() == 2);
  // --8<-- [end:uninitialized_allocate_unique_n]
  // --8<-- [end:uninitialized_allocate_unique]
}

TEST_CASE("the example of allocator_delete") {
  // --8<-- [start:allocator_delete]
  using deleter = impulse::allocator_delete<int, impulse::device_allocator<int>>;
  const std::unique_ptr<int, deleter> owner = impulse::device_make_unique<int>(7);
  CHECK(*owner.get() == 7);
  // --8<-- [end:allocator_delete]
}

TEST_CASE("the example of malloc and free") {
  // --8<-- [start:malloc]
  // --8<-- [start:free]
  // --8<-- [start:pointer]
  const impulse::device_system_tag system;
  const impulse::pointer<int, impulse::device_system_tag> block = impulse::malloc<int>(system, 3);
  impulse::sequence(block, block + 3);
  CHECK(block[2] == 2);
  impulse::free(system, block);
  // --8<-- [end:pointer]
  // --8<-- [end:free]
  // --8<-- [end:malloc]
}

TEST_CASE("the example of cpp::malloc and cpp::free") {
  // --8<-- [start:cpp_malloc]
  // --8<-- [start:cpp_free]
  const impulse::cpp::pointer<int> block = impulse::cpp::malloc<int>(3);
  impulse::sequence(impulse::cpp::par, block, block + 3);
  CHECK(block[2] == 2);
  impulse::cpp::free(block);
  // --8<-- [end:cpp_free]
  // --8<-- [end:cpp_malloc]
}

TEST_CASE("the example of get_temporary_buffer") {
  // --8<-- [start:get_temporary_buffer]
  // --8<-- [start:return_temporary_buffer]
  const auto [block, count] = impulse::get_temporary_buffer<int>(impulse::device, 3);
  impulse::sequence(block, block + count);
  CHECK(block[2] == 2);
  impulse::return_temporary_buffer(impulse::device, block, count);
  // --8<-- [end:return_temporary_buffer]
  // --8<-- [end:get_temporary_buffer]
}

TEST_CASE("the example of per_device_allocator") {
  // --8<-- [start:per_device_allocator]
  // --8<-- [start:get_per_device_resource]
  using pool = impulse::mr::synchronized_pool_resource<impulse::device_memory_resource>;
  using allocator = impulse::per_device_allocator<int, pool, impulse::device_system_tag>;
  const impulse::device_vector<int, allocator> v(3);
  CHECK(v.get_allocator().resource() == impulse::get_per_device_resource<pool>(impulse::device));
  // --8<-- [end:get_per_device_resource]
  // --8<-- [end:per_device_allocator]
}

TEST_CASE("the example of mr::memory_resource") {
  // --8<-- [start:mr_memory_resource]
  // --8<-- [start:mr_new_delete_resource]
  impulse::mr::new_delete_resource heap;
  impulse::mr::memory_resource<void*>& resource = heap;
  void* const block = resource.allocate(100, 64);
  CHECK(reinterpret_cast<std::uintptr_t>(block) % 64 == 0);
  resource.deallocate(block, 100, 64);
  // --8<-- [end:mr_new_delete_resource]
  // --8<-- [end:mr_memory_resource]
}

TEST_CASE("the example of mr::validator") {
  // --8<-- [start:mr_validator]
  struct adaptor : impulse::mr::validator<impulse::mr::new_delete_resource> {};
  CHECK(std::is_empty_v<adaptor>);  // the check costs nothing at run time
  // --8<-- [end:mr_validator]
}

TEST_CASE("the example of mr::allocator and a pool") {
  // --8<-- [start:mr_allocator]
  // --8<-- [start:mr_unsynchronized_pool_resource]
  using pool_type = impulse::mr::unsynchronized_pool_resource<impulse::device_memory_resource>;
  using vector = impulse::device_vector<int, impulse::mr::allocator<int, pool_type>>;
  pool_type pool;
  const impulse::device_ptr<int> block = vector(100, &pool).data();
  CHECK(vector(100, &pool).data() == block);  // the same block again, with no call to the runtime
  // --8<-- [end:mr_unsynchronized_pool_resource]
  // --8<-- [end:mr_allocator]
}

TEST_CASE("the example of mr::stateless_resource_allocator") {
  // --8<-- [start:mr_stateless_resource_allocator]
  // --8<-- [start:mr_get_global_resource]
  // --8<-- [start:mr_synchronized_pool_resource]
  using pool = impulse::mr::synchronized_pool_resource<impulse::device_memory_resource>;
  const impulse::device_vector<int, impulse::mr::stateless_resource_allocator<int, pool>> v(3);  // from any thread
  CHECK(v.get_allocator().resource() == impulse::mr::get_global_resource<pool>());
  // --8<-- [end:mr_synchronized_pool_resource]
  // --8<-- [end:mr_get_global_resource]
  // --8<-- [end:mr_stateless_resource_allocator]
}

TEST_CASE("the example of mr::pool_options") {
  // --8<-- [start:mr_pool_options]
  const impulse::mr::pool_options options{.smallest_block_size = 256, .alignment = 256};
  impulse::mr::unsynchronized_pool_resource<impulse::mr::new_delete_resource> pool(options);
  CHECK(reinterpret_cast<std::uintptr_t>(pool.allocate(1)) % 256 == 0);
  // --8<-- [end:mr_pool_options]
}

TEST_CASE("the example of the disjoint pools") {
  // --8<-- [start:mr_disjoint_unsynchronized_pool_resource]
  // --8<-- [start:mr_disjoint_synchronized_pool_resource]
  impulse::device_memory_resource upstream;
  impulse::mr::new_delete_resource books;
  impulse::mr::disjoint_synchronized_pool_resource<decltype(upstream), decltype(books)> shared(&upstream, &books);
  impulse::mr::disjoint_unsynchronized_pool_resource<decltype(shared), decltype(books)> own(&shared, &books);
  const impulse::device_ptr<void> block = own.allocate(100);
  own.deallocate(block, 100);
  CHECK(own.allocate(128) == block);
  // --8<-- [end:mr_disjoint_synchronized_pool_resource]
  // --8<-- [end:mr_disjoint_unsynchronized_pool_resource]
}

TEST_CASE("the example of the pools of a thread") {
  // --8<-- [start:mr_tls_pool]
  // --8<-- [start:mr_tls_disjoint_pool]
  using heap = impulse::mr::new_delete_resource;
  heap* const upstream = impulse::mr::get_global_resource<heap>();
  const auto& pool = impulse::mr::tls_pool(upstream);
  const auto& disjoint = impulse::mr::tls_disjoint_pool(upstream, upstream);
  CHECK(&impulse::mr::tls_pool<heap>() == &pool);  // later calls need no argument
  CHECK(&impulse::mr::tls_disjoint_pool<heap, heap>() == &disjoint);
  // --8<-- [end:mr_tls_disjoint_pool]
  // --8<-- [end:mr_tls_pool]
}

TEST_CASE("the example of mr::polymorphic_adaptor_resource") {
  // --8<-- [start:mr_polymorphic_adaptor_resource]
  impulse::device_memory_resource chosen;
  impulse::mr::polymorphic_adaptor_resource<impulse::device_ptr<void>> any(&chosen);
  const impulse::device_vector<int, impulse::mr::polymorphic_allocator<int, impulse::device_ptr<void>>> v(3, 7, &any);
  CHECK(v[2] == 7);
  // --8<-- [end:mr_polymorphic_adaptor_resource]
}

TEST_CASE("the example of mr::fancy_pointer_resource") {
  // --8<-- [start:mr_fancy_pointer_resource]
  impulse::mr::fancy_pointer_resource<impulse::universal_memory_resource, void*> managed;
  const std::vector<int, impulse::mr::allocator<int, decltype(managed)>> v(3, 7, &managed);  // kernels can read it
  CHECK(v[2] == 7);
  // --8<-- [end:mr_fancy_pointer_resource]
}

TEST_CASE("the example of system_error") {
  // --8<-- [start:system_error]
  try {
    throw impulse::system_error(EINVAL, impulse::generic_category(), "my kernel");  // or cuda_category()
  } catch (const impulse::system_error& error) {
    CHECK(error.code().value() == EINVAL);
  }
  // --8<-- [end:system_error]
}
