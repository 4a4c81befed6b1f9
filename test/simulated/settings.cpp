#include <simulated/settings.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace simulated {
namespace {

void read(const char* name, int least, int& setting) {
  const char* const text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no test writes the environment
  if (text == nullptr) return;
  const char* const end = text + std::strlen(text);
  const auto [stop, error] = std::from_chars(text, end, setting);
  if (error != std::errc{} || stop != end || setting < least) {
    fail(std::string(name) + " is \"" + text + "\", but must be a whole number from " + std::to_string(least) + " up");
  }
}

}  // namespace

const settings& environment() {
  static const settings chosen = [] {
    settings found;
    read("IMPULSE_SIMULATED_LANES", 32, found.lanes);
    read("IMPULSE_SIMULATED_SEED", 0, found.seed);
    read("IMPULSE_SIMULATED_MULTIPROCESSORS", 1, found.multiprocessors);
    read("IMPULSE_SIMULATED_RESIDENT", 0, found.resident);
    if (found.lanes != 32 && found.lanes != 64) fail("IMPULSE_SIMULATED_LANES must be 32 or 64");
    return found;
  }();
  return chosen;
}

void fail(const std::string& message) {
  static_cast<void>(std::fputs(("simulated GPU: " + message + "\n").c_str(), stderr));
  std::abort();
}

void dice::poison(void* memory, std::size_t bytes) {
  // Drawing one stretch and repeating it is several times faster. Its odd length keeps it out of step with any tile.
  unsigned char garbage[509];
  for (unsigned char& byte : garbage) byte = static_cast<unsigned char>(word());
  for (std::size_t done = 0; done < bytes; done += sizeof garbage) {
    std::memcpy(static_cast<std::byte*>(memory) + done, garbage, std::min(sizeof garbage, bytes - done));
  }
}

}  // namespace simulated
