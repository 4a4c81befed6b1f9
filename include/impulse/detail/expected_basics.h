// What Thrust's device_ptr.h includes, for programs that have no vector (see expected_headers.h). None of these needs
// the vendor's library, so they cost little. None may include device_ptr.h, or this would be a cycle.
#pragma once

#include <impulse/advance.h>
#include <impulse/detail/system_macros.h>
#include <impulse/distance.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/functional.h>
#include <impulse/generate.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/iterator_adaptor.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/swap.h>
#include <impulse/system_error.h>
#include <impulse/transform.h>
#include <impulse/tuple.h>
#include <impulse/type_traits/is_contiguous_iterator.h>
#include <impulse/uninitialized_fill.h>
#include <impulse/version.h>
#include <impulse/zip_function.h>

#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <iostream>

// Where system_macros.h has found libcu++.
#if defined(CCCL_VERSION)
#include <cuda/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#endif
