/// @file
/// The function objects, and the placeholders that make more of them.
#pragma once

#include <impulse/functional/function_objects.h>
#include <impulse/functional/placeholders.h>
