// The sort of host code, on one thread or many.
#pragma once

#include <impulse/backend/seq/merge_sort.h>
#include <impulse/backend/seq/radix_sort.h>
#include <impulse/detail/plain_bytes.h>

#include <memory>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// While it lives, raw memory holds objects that can be assigned to. Types that need no constructor cost nothing.
template <class T>
class occupancy {
 public:
  /// One element of `donor` is moved along the whole array and back, so `T` needs no default constructor.
  template <class Spare, class Donor>
  occupancy([[maybe_unused]] column<Spare> spare, [[maybe_unused]] index count, [[maybe_unused]] column<Donor> donor) {
    if constexpr (!assignable_when_raw<T>) {
      built_.first = spare.first;
      std::construct_at(spare.first, donor.take(0));
      for (built_.count = 1; built_.count < count; ++built_.count) {
        std::construct_at(spare.first + built_.count, spare.take(built_.count - 1));
      }
      donor.put(0, spare.take(count - 1));
    }
  }
  occupancy(const occupancy&) = delete;
  occupancy& operator=(const occupancy&) = delete;
  ~occupancy() = default;

 private:
  /// A member, so that it also cleans up after a constructor that throws.
  struct objects {  // NOLINT(cppcoreguidelines-special-member-functions): never copied
    T* first = nullptr;
    index count = 0;
    ~objects() { std::destroy_n(first, count); }
  } built_;
};

/// Sorts `count` rows, at least one, with as many uninitialised `spare` rows. `table` is `radix_sort`'s.
template <class Rows, class Compare>
void host_sort(const team& threads, [[maybe_unused]] index* table, Rows data, typename Rows::spare spare, index count,
               [[maybe_unused]] const Compare& compare) {
  const occupancy<typename Rows::key> keys(spare.keys, count, data.keys);
  const occupancy<typename Rows::value> values(spare.values, count, data.values);
  if constexpr (is_number_order<Compare>) {
    seq::radix_sort<Compare>(threads, table, data, spare, count, false);
  } else {
    seq::merge_sort(threads, data, spare, count, compare);
  }
}

/// Uninitialised memory from the heap.
template <class T>
auto allocate_column(index count) {
  const auto size = static_cast<std::size_t>(count);
  const auto release = [size](T* first) { std::allocator<T>().deallocate(first, size); };
  return std::unique_ptr<T, decltype(release)>(std::allocator<T>().allocate(size), release);
}

/// Sorts on this thread, with spare rows from the heap.
template <class Rows, class Compare>
void allocating_sort(Rows data, index count, const Compare& compare) {
  const auto keys = seq::allocate_column<typename Rows::key>(count);
  if constexpr (Rows::has_values) {
    const auto values = seq::allocate_column<typename Rows::value>(count);
    seq::host_sort(team{}, nullptr, data, {{keys.get()}, {values.get()}}, count, compare);
  } else {
    seq::host_sort(team{}, nullptr, data, {{keys.get()}, {}}, count, compare);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
