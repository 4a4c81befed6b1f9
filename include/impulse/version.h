/// @file
/// The library's version, as macros so that `#if` can read it. The CMake package takes its own from here.
#pragma once

#define IMPULSE_VERSION_MAJOR 0
#define IMPULSE_VERSION_MINOR 1
#define IMPULSE_VERSION_PATCH 0

/// One number that grows with each release: 1.2.3 is 100203.
#define IMPULSE_VERSION (IMPULSE_VERSION_MAJOR * 100000 + IMPULSE_VERSION_MINOR * 100 + IMPULSE_VERSION_PATCH)

/// The same parts, under the names that Thrust gives them.
#define IMPULSE_MAJOR_VERSION IMPULSE_VERSION_MAJOR
#define IMPULSE_MINOR_VERSION IMPULSE_VERSION_MINOR
#define IMPULSE_SUBMINOR_VERSION IMPULSE_VERSION_PATCH
#define IMPULSE_PATCH_NUMBER 0
