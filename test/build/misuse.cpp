// The setting of each line of misuse.cmake. Without one it compiles.
#include <impulse/buffer.h>
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/device_vector.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>
#include <impulse/transform.h>

#include <iterator>
#include <memory>
#include <string>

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
