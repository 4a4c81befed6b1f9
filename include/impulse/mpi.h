/// @file
/// Algorithms over one sequence that is spread across the ranks of an MPI communicator, in rank order. They need the
/// CMake component `mpi`.
///
/// Each is collective: every rank calls it, with the same types, operators and init, and it returns when it is done,
/// with plain results, under any policy. A rank may be empty. If a rank fails, all of them throw. Items travel as
/// bytes, and the caller's own messages on the communicator are undisturbed.
#pragma once

#include <impulse/mpi/error.h>
#include <impulse/mpi/gpu_aware.h>
#include <impulse/mpi/reduce.h>
#include <impulse/mpi/reduce_by_key.h>
#include <impulse/mpi/scan.h>
#include <impulse/mpi/sort.h>
