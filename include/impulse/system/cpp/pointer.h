/// @file
/// `cpp::pointer`.
#pragma once

#include <impulse/system/cpp/memory.h>
