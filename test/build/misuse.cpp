// The setting of each line of misuse.cmake. Without one it compiles.
#include <impulse/buffer.h>
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/device_vector.h>
#include <impulse/merge.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>
#include <impulse/transform.h>
#include <impulse/transform_reduce.h>

#include <list>
#include <memory>
#include <string>

/// Has no `<`, and converts to nothing.
struct point {
  int x;
  int y;
};

/// Has no `__device__` on anything.
struct host_only {
  double scale;

  double operator()(double x) const { return scale * x; }
  bool operator<(const host_only& other) const { return scale < other.scale; }
};

void misuse([[maybe_unused]] impulse::device_vector<double>& numbers,
            [[maybe_unused]] impulse::device_vector<point>& points) {
#if defined(MISUSE)
#include <statements.inc>
#endif
}
