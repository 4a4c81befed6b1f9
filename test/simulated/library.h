// This vendor has no algorithms of its own, so every primitive runs Impulse's kernels.
#pragma once
