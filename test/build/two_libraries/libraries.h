// Two shared libraries, one from nvcc and one from the host compiler, that make the very same calls to Impulse.
#pragma once

inline constexpr int items = 1000;

/// How many of the items each library's calls handled on a GPU.
int count_in_gpu_library();
int count_in_cpu_library();
