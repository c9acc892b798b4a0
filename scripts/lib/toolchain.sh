# shellcheck shell=bash
# Finds the compiler, CMake and Node.js, and refuses versions that are too old.
# Source it from the repository's root.

gcc_version=16
cmake_version=4.4
node_version=26

toolchain_directory=$PWD/.cache/toolchain
[[ ! -d $toolchain_directory/bin ]] || PATH=$toolchain_directory/bin:$PATH

# require_version NAME MIN_VERSION HOW_TO_INSTALL VERSION_COMMAND...
require_version() {
  local output found="$4 is not installed"
  if output=$("${@:4}" 2>/dev/null) && [[ $output =~ [0-9]+(\.[0-9]+)+ ]]; then
    printf '%s\n' "$2" "${BASH_REMATCH[0]}" | sort --version-sort --check=quiet && return
    found="$(command -v "$4") is version ${BASH_REMATCH[0]}"
  fi
  cat >&2 <<END
Race 2048 needs $1 $2 or later, but $found. To get it, either:
- run scripts/install-toolchain, which installs it from conda-forge, inside this checkout; or
- $3.
END
  return 1
}

require_compiler_and_cmake() {
  local status=0
  require_version GCC $gcc_version \
    "install it from your distribution or https://gcc.gnu.org, and set CXX to its g++" \
    "${CXX:-g++}" -dumpfullversion || status=1
  require_version CMake $cmake_version "install it from https://cmake.org/download" \
    cmake --version || status=1
  return $status
}

require_node() {
  require_version Node.js $node_version "install it from https://nodejs.org" node --version
}

# Clang would otherwise take the standard library of the system's older GCC.
get_clang_gcc_option() {
  echo "--gcc-install-dir=$(dirname "$("${CXX:-g++}" -print-libgcc-file-name)")"
}
