/// @file
/// The exception of the algorithms across ranks. It is the same type in every build.
#pragma once

#include <stdexcept>
#include <string>

namespace impulse {

/// Another rank's part of a call failed, or MPI itself did. A lack of memory and a bad argument are not reported so:
/// they are `out_of_memory` and `std::invalid_argument` on every rank.
class mpi_error : public std::runtime_error {
 public:
  mpi_error(const std::string& message, int rank) : std::runtime_error(message), rank_(rank) {}

  /// The lowest rank whose part failed, which throws the original exception; or -1 where MPI failed.
  [[nodiscard]] int rank() const noexcept { return rank_; }

 private:
  int rank_;
};

}  // namespace impulse
