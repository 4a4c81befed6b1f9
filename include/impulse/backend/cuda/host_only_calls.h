// Makes it a compile error if a kernel gets a functor, or an element's operator, that lacks `__device__`.
//
// Under IMPULSE_EITHER_SIDE nvcc compiles a call to a host function as one through a null pointer, and then drops that
// and all that leads to it, without a word. It does report such a call from a plain `__device__` function. So each
// kernel searches the types of its arguments for functors, and names such a function for each. No code comes of it.
#pragma once

#include <impulse/backend/late.h>
#include <impulse/functional/function_objects.h>
#include <impulse/iterator/transform_iterator.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::vendor {

template <class... Types>
struct type_list {};

template <class Functor, class... Parameters>
__device__ void mark_the_functor_host_device(Functor& functor, Parameters&&... parameters) {
  static_cast<void>(functor(static_cast<Parameters&&>(parameters)...));
}

template <class Functor, class... Parameters>
__device__ void name_call(type_list<Parameters...> /*unused*/) {
  if constexpr (std::is_invocable_v<Functor&, Parameters...>) {
    static_cast<void>(&mark_the_functor_host_device<Functor, Parameters...>);
  }
}

template <class Operator, class T, template <class> class... Known>
concept is_any_of = ((std::is_same_v<Operator, Known<T>> || std::is_same_v<Operator, Known<void>>) || ...);

template <class Operator, class T>
__device__ void mark_the_operator_host_device([[maybe_unused]] const T& a, [[maybe_unused]] const T& b) {
  if constexpr (is_any_of<Operator, T, less>) static_cast<void>(a < b);
  if constexpr (is_any_of<Operator, T, greater>) static_cast<void>(a > b);
  if constexpr (is_any_of<Operator, T, plus>) static_cast<void>(a + b);
}

/// The keys are the first range of a kernel that compares. One that adds is known to add only if it has one type.
template <class Operator, class Key, class... Others>
__device__ void name_operator(type_list<Key, Others...> /*unused*/) {
  if constexpr (std::is_void_v<Key>) {
    if constexpr (sizeof...(Others) > 0) vendor::name_operator<Operator>(type_list<Others...>{});
  } else if constexpr (std::is_class_v<Key> && is_any_of<Operator, Key, less, greater, plus>) {
    constexpr bool has_one_type = ((std::is_void_v<Others> || std::is_same_v<Others, Key>) && ...);
    if constexpr (std::is_invocable_v<Operator, Key, Key> && (has_one_type || !is_any_of<Operator, Key, plus>)) {
      static_cast<void>(&mark_the_operator_host_device<Operator, Key>);
    }
  }
}

template <class Result, class Functor, class... Parameters>
__host__ __device__ type_list<Parameters...> parameters_of(Result (Functor::*)(Parameters...));
template <class Result, class Functor, class... Parameters>
__host__ __device__ type_list<Parameters...> parameters_of(Result (Functor::*)(Parameters...) const);

template <class T>
concept has_one_call = requires { vendor::parameters_of(&T::operator()); };

template <class T>
struct element_if_any : std::type_identity<void> {};
template <iterator T>
struct element_if_any<T> : std::type_identity<iterator_value_t<T>> {};

/// `Elements` are the types that are known to be data, whose `operator()` no algorithm calls.
template <class... Elements>
struct functor_search {
  template <class T>
  __device__ static void in() {
    if constexpr (!std::is_class_v<T> || (std::is_same_v<T, Elements> || ...)) {
      return;
    } else if constexpr (has_one_call<T>) {
      vendor::name_call<T>(decltype(vendor::parameters_of(&T::operator())){});
    } else {
      in_transform(type_list<T>{});
      functor_search<Elements..., typename element_if_any<T>::type>::in_parts(type_list<T>{});
    }
  }

  template <template <class...> class Wrapper, class... Parts>
  __device__ static void in_parts(type_list<Wrapper<Parts...>> /*unused*/) {
    (in<Parts>(), ...);
  }
  template <class T>
  __device__ static void in_parts(type_list<T> /*unused*/) {}

  /// Here the argument is known, so a functor whose `operator()` is a template is found too.
  template <class Functor, class Iterator, class Reference, class Value>
  __device__ static void in_transform(type_list<transform_iterator<Functor, Iterator, Reference, Value>> /*unused*/) {
    if constexpr (!has_one_call<Functor>) {
      vendor::name_call<Functor>(type_list<iterator_reference_t<unwrapped_t<Iterator>>>{});
    }
  }
  template <class T>
  __device__ static void in_transform(type_list<T> /*unused*/) {}
};

template <class Argument>
using element_behind = typename element_if_any<resolved_t<Argument>>::type;

template <class... Arguments>
__device__ void refuse_host_only_calls() {
  (functor_search<element_behind<Arguments>...>::template in<Arguments>(), ...);
  (vendor::name_operator<Arguments>(type_list<element_behind<Arguments>...>{}), ...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::vendor
