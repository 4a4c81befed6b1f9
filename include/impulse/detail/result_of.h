// What a user's callable returns, wherever the answer decides a type.
#pragma once

#include <impulse/detail/config.h>

#include <type_traits>
#include <utility>

namespace impulse::inline IMPULSE_BUILD::detail {

/// On the host, nvcc swaps a `__device__` lambda for a stand-in, which claims to return `int` unless the lambda
/// declares its return type.
#if defined(__CUDACC_EXTENDED_LAMBDA__)
template <class Function>
struct hides_result : std::bool_constant<__nv_is_extended_device_lambda_closure_type(Function) &&
                                         !__nv_is_extended_device_lambda_with_preserved_return_type(Function)> {};
#else
template <class Function>
struct hides_result : std::false_type {};
#endif

template <class Function, class... Arguments>
struct result_of {
  static_assert(!hides_result<Function>::value,
                "nvcc hides what a __device__ lambda returns, and Impulse needs that type here. Declare it, as in "
                "[] __device__ (float x) -> float { ... }, or make the lambda __host__ __device__");

  using type = decltype(std::declval<Function&>()(std::declval<Arguments>()...));
};

/// The result as it is declared, which may be a reference.
template <class Function, class... Arguments>
using exact_result_t = typename result_of<std::decay_t<Function>, Arguments...>::type;

/// The result as a value.
template <class Function, class... Arguments>
using result_t = std::decay_t<exact_result_t<Function, Arguments...>>;

}  // namespace impulse::inline IMPULSE_BUILD::detail
