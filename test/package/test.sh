#!/usr/bin/env bash
# test.sh WAY: builds and runs the consumer in a temporary folder, getting Impulse in that way. CTest sets the
# variables in capitals.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -R "$here/consumer" .

fail() { echo "FAILED: $*" && exit 1; }

copy_project() { mkdir project && cp -R "$here"/../../{CMakeLists.txt,LICENSE,cmake,include,test,examples} project; }

# install_in PREFIX [MAJOR VERSION]: installs with none of the tests' dependencies, and leaves only the prefix.
install_in() {
  copy_project
  [[ ${2:-} ]] && sed -i -E "s/(define IMPULSE_VERSION_MAJOR) .*/\1 $2/" project/include/impulse/version.h
  "$CMAKE" -S project -B project/build --no-warn-unused-cli -DBUILD_TESTING=OFF -DFETCHCONTENT_FULLY_DISCONNECTED=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_{Catch2,benchmark}=ON -DCMAKE_INSTALL_PREFIX="$work/$1"
  "$CMAKE" --build project/build --target install >/dev/null
  rm -rf project
}

# configure [CMAKE OPTION...]
configure() { rm -rf build && "$CMAKE" -S consumer -B build "$@"; }

# expect_output TEXT PROGRAM
expect_output() {
  local output
  output=$("$2")
  [[ $output == "$1" ]] || fail "$2 printed '$output', not '$1'"
}

# expect_sorted TBB HIGHWAY
expect_sorted() {
  "$CMAKE" --build build --target main
  expect_output "1 to 100000, oneTBB $1, Highway $2" build/main
}

expect_version() {
  "$CMAKE" --build build --target version
  expect_output "$1" build/version
}

by_find_package() {
  install_in installed
  mv installed "moved here"
  if grep -rE "$work|hwy::|TBB::" "moved here/share/cmake/impulse/impulse-targets.cmake"; then
    fail "the package depends on the machine that made it"
  fi
  configure -DCMAKE_PREFIX_PATH="$work/moved here"
  expect_sorted "$TBB" "$HIGHWAY"
}

by_add_subdirectory() {
  copy_project
  configure -DFOLDER="$work/project" -DIMPULSE_USE_HIGHWAY=OFF
  expect_sorted "$TBB" 0
  "$CMAKE" --install build --prefix installed
  [[ ! -e installed ]] || fail "Impulse added to its consumer's installation"
}

by_fetch_content() {
  command -v git || { echo "Skipped: there is no git here." && exit 77; }
  copy_project
  git -C project init --quiet --initial-branch main
  git -C project add .
  git -C project -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message test
  configure -DGIT_URL="file://$work/project" -DIMPULSE_USE_TBB=OFF
  expect_sorted 0 "$HIGHWAY"
}

by_bare_compiler() {
  "$CXX" -std=c++20 -I"$here/../../include" consumer/main.cpp -o main
  expect_output "1 to 100000, oneTBB 0, Highway 0" ./main
}

by_versions() {
  local later=99.${VERSION#*.}
  install_in current
  install_in later 99

  configure -DCMAKE_PREFIX_PATH="$work/later" -DREQUEST=0.1
  expect_version "$later"
  configure -DCMAKE_PREFIX_PATH="$work/current;$work/later" -DREQUEST=99
  expect_version "$later"
  configure -DCMAKE_PREFIX_PATH="$work/later;$work/current" -DREQUEST="$VERSION;EXACT"
  expect_version "$VERSION"

  configure -DCMAKE_PREFIX_PATH="$work/current" -DREQUEST=99 &>refusal && fail "an older version was accepted"
  grep "version: $VERSION" refusal
}

expect_two_ranks() {
  "$CMAKE" --build build --target ranks
  [[ $("$here/../mpi/on_loopback.sh" "$MPIEXEC" -n 2 build/ranks) == $'2 ranks\n2 ranks' ]] || fail "the ranks did not meet"
}

# expect_refusal TEXT [CMAKE OPTION...]
expect_refusal() {
  configure "${@:2}" &>refusal && fail "configuring with ${*:2} succeeded"
  grep "$1" refusal
}

by_mpi_component() {
  local package=-DCMAKE_PREFIX_PATH=$work/installed no_mpi=-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON
  install_in installed
  configure "$package" -DREQUEST="COMPONENTS;mpi"
  expect_two_ranks
  configure "$package" -DREQUEST="OPTIONAL_COMPONENTS;mpi" "$no_mpi"
  expect_refusal "needs MPI" "$package" -DREQUEST="COMPONENTS;mpi" "$no_mpi"
  expect_refusal "no component 'nccl'" "$package" -DREQUEST="COMPONENTS;nccl"

  copy_project
  configure -DFOLDER="$work/project" -DIMPULSE_USE_MPI=ON
  expect_two_ranks
}

by_cuda_project() {
  install_in installed
  configure -DCMAKE_PREFIX_PATH="$work/installed" -DLANGUAGES="CXX;CUDA"
  expect_version "$VERSION"
  copy_project
  configure -DFOLDER="$work/project" -DLANGUAGES="CXX;CUDA"
  expect_version "$VERSION"
  configure -DCMAKE_PREFIX_PATH="$work/installed" -DLANGUAGES=CUDA
  expect_version "$VERSION"
}

"by_$1"
