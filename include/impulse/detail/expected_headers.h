// What Thrust's vectors include. Many programs, Thrust's own examples among them, use these without asking for them,
// and a port must need no more than a rename. No algorithm may include a vector, or this would be a cycle.
#pragma once

#include <impulse/advance.h>
#include <impulse/copy.h>
#include <impulse/distance.h>
#include <impulse/equal.h>
#include <impulse/extrema.h>
#include <impulse/fill.h>
#include <impulse/find.h>
#include <impulse/for_each.h>
#include <impulse/functional/function_objects.h>
#include <impulse/generate.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/iterator_adaptor.h>
#include <impulse/iterator/permutation_iterator.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/memory.h>
#include <impulse/mismatch.h>
#include <impulse/reduce.h>
#include <impulse/replace.h>
#include <impulse/scan.h>
#include <impulse/scatter.h>
#include <impulse/swap.h>
#include <impulse/system_error.h>
#include <impulse/transform.h>
#include <impulse/uninitialized_fill.h>
#include <impulse/version.h>

#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <iostream>
