#include "count.h"

int count_in_cpu_library() { return count_on_gpu(); }
