// The setting of each line of misuse.cmake. Without one it compiles.
#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>

/// Has no `<`, and converts to nothing.
struct point {
  int x;
  int y;
};

void misuse([[maybe_unused]] impulse::device_vector<double>& numbers,
            [[maybe_unused]] impulse::device_vector<point>& points) {
#if defined(MISUSE)
#include <statements.inc>
#endif
}
