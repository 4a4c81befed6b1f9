#include <impulse/version.h>

#include <cstdio>

static_assert(__cplusplus >= 202002L, "impulse::impulse must ask for C++20");

int main() { std::printf("%d.%d.%d\n", IMPULSE_VERSION / 100000, IMPULSE_VERSION / 100 % 1000, IMPULSE_VERSION % 100); }
