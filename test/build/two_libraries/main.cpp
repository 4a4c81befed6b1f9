// Each library runs its own code. With --expect-no-gpu, the GPU's shows that by saying in one line that there is none.
#include <impulse/error.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "libraries.h"

int main(int argc, char** argv) {
  const bool expect_no_gpu = argc == 2 && std::string_view(argv[1]) == "--expect-no-gpu";

  const int from_cpu_library = count_in_cpu_library();
  std::cout << "the CPU library ran " << from_cpu_library << " items on a GPU\n";
  if (from_cpu_library != 0) return EXIT_FAILURE;

  try {
    const int from_gpu_library = count_in_gpu_library();
    std::cout << "the GPU library ran " << from_gpu_library << " items on a GPU\n";
    return !expect_no_gpu && from_gpu_library == items ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const impulse::system_error& error) {
    const std::string_view message = error.what();
    std::cout << "the GPU library said: " << message << '\n';
    const bool says_so = message.find("no NVIDIA GPU") != message.npos && message.find('\n') == message.npos;
    return expect_no_gpu && says_so ? EXIT_SUCCESS : EXIT_FAILURE;
  }
}
