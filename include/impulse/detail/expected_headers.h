// What Thrust's vectors include. Many programs, Thrust's own examples among them, use these without asking for them,
// and a port must need no more than a rename. None may include a vector, or this would be a cycle.
#pragma once

#include <impulse/copy.h>
#include <impulse/count.h>
#include <impulse/detail/expected_basics.h>
#include <impulse/equal.h>
#include <impulse/extrema.h>
#include <impulse/find.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/permutation_iterator.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/memory.h>
#include <impulse/merge.h>
#include <impulse/mismatch.h>
#include <impulse/reduce.h>
#include <impulse/replace.h>
#include <impulse/reverse.h>
#include <impulse/scan.h>
#include <impulse/scatter.h>
#include <impulse/sequence.h>
#include <impulse/tabulate.h>
#include <impulse/transform_reduce.h>
