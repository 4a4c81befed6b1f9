/// @file
/// Random engines and distributions for host and device code. For the same seed they give Thrust's numbers.
#pragma once

#include <impulse/random/discard_block_engine.h>
#include <impulse/random/linear_congruential_engine.h>
#include <impulse/random/linear_feedback_shift_engine.h>
#include <impulse/random/normal_distribution.h>
#include <impulse/random/subtract_with_carry_engine.h>
#include <impulse/random/uniform_int_distribution.h>
#include <impulse/random/uniform_real_distribution.h>
#include <impulse/random/xor_combine_engine.h>

namespace impulse::inline IMPULSE_BUILD {
namespace random {

/// Lüscher's RANLUX, of 24 bits: slow, with a large state, and of proven quality.
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;

/// The same, of 48 bits.
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;

/// L'Ecuyer's combination of three shift registers, with a period near 2^88. Seed it with 16 or more.
using taus88 = xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12>, 0,
                                  xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 29, 2, 4>, 0,
                                                     linear_feedback_shift_engine<std::uint32_t, 32, 28, 3, 17>>>;

/// The engine for casual use: four bytes of state, and a quick `discard`.
using default_random_engine = minstd_rand;

}  // namespace random

using random::default_random_engine, random::ranlux24, random::ranlux48, random::taus88;

}  // namespace impulse::inline IMPULSE_BUILD
