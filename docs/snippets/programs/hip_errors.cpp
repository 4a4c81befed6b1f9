#include <impulse/system/hip/error.h>

#include <catch2/catch_test_macros.hpp>

#if defined(IMPULSE_HIP)
TEST_CASE("hip_category") {
  // --8<-- [start:hip_category]
  const impulse::system_error error(hipErrorInvalidValue, impulse::hip_category(), "my kernel");
  const impulse::hip::errc::errc_t expected = impulse::hip::errc::invalid_value;
  CHECK(error.code() == impulse::hip::errc::make_error_code(expected));
  // --8<-- [end:hip_category]
}
#endif
