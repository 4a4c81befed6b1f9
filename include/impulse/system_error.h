/// @file
/// `system_error`, which a failed call of the GPU's runtime throws, and the codes that it carries.
#pragma once

#include <impulse/system/system_error.h>
