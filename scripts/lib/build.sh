# shellcheck shell=bash
# Configures and builds a CMake preset. Source it from the repository's root.

source scripts/lib/toolchain.sh
source scripts/lib/packages.sh

require_compiler_and_cmake || exit
# CMake keeps the compiler that it first found, so a build directory is tied to this path.
CXX=$(command -v "${CXX:-g++}")
export CXX

# configure PRESET [CMAKE_OPTION...]
configure() {
  local directory=build/$1 options=()
  mkdir -p "$directory"
  is_configured_with_compiler "$1" || options=(--fresh)
  rm -f "$directory/compiler"
  if cmake --preset "$@" "${options[@]}" >"$directory/configure.log" 2>&1; then
    echo "$CXX" >"$directory/compiler"
    return
  fi
  cat "$directory/configure.log" >&2
  if [[ -v unchecked_packages ]]; then
    echo "This system has no apt. Install its equivalents of: ${unchecked_packages[*]}" >&2
  fi
  return 1
}

is_configured_with_compiler() { grep -qsxF "$CXX" "build/$1/compiler"; }

build() {
  if ! is_configured_with_compiler "$1"; then
    echo "Building Race 2048. The first time takes a few minutes."
    configure "$1"
  fi
  cmake --build --preset "$1" --parallel "$(nproc)"
}
