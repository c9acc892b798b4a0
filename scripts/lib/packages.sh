# shellcheck shell=bash disable=SC2034
# What the project needs from the system, by Debian's and Ubuntu's names.

# The compiler, CMake and Node.js are not listed: Debian's are too old. See toolchain.sh.
server_packages=(
  libc6-dev binutils ninja-build pkg-config libboost-dev libprotobuf-dev protobuf-compiler
  libsqlite3-dev libsqlitecpp-dev libsodium-dev libutf8proc-dev libcli11-dev nlohmann-json3-dev
  libtomlplusplus-dev libicu-dev libqrencode-dev prometheus-cpp-dev libpq-dev
)
game_packages=(
  "${server_packages[@]}" libsdl2-dev libsdl2-ttf-dev libfontconfig-dev
  libharfbuzz-dev gettext fonts-clear-sans fonts-dejavu-core fonts-noto-core
  fonts-symbola fonts-wqy-microhei
)
test_packages=(
  "${game_packages[@]}" ccache mold libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev xvfb
  xdotool x11-xkb-utils iproute2 mount nftables chromium nginx-light openssl zbar-tools postgresql
)
lint_packages=("${test_packages[@]}" clang-format-22 clang-tidy-22 shellcheck git)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Sets `missing` to those of the given packages that are not installed.
find_missing_packages() {
  local installed package
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || :
  missing=()
  for package; do
    [[ $'\n'$installed$'\n' == *$'\ninstalled '$package$'\n'* ]] && continue
    # Boost's versioned packages conflict with one another, and any of them will do.
    [[ $package == libboost-dev && -e /usr/include/boost/version.hpp ]] && continue
    # Debian 13 provides this name through pkgconf.
    [[ $package == pkg-config && -x /usr/bin/pkg-config ]] && continue
    missing+=("$package")
  done
}

# For the page's tests and checks.
install_node_modules() {
  require_node
  [[ tests/web/node_modules/.package-lock.json -nt tests/web/package-lock.json ]] && return
  (cd tests/web && npm ci --loglevel=error)
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    # Saved so that configure() can list them if CMake fails.
    unchecked_packages=("$@")
    return
  fi
  find_missing_packages "$@"
  ((${#missing[@]})) || return 0
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "Please run this as root, then try again: apt-get install ${missing[*]}" >&2
    return 1
  fi
  echo "Installing ${missing[*]}"
  # One unreachable third-party source fails the update, but need not stop the install.
  as_root apt-get update -q || :
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q --yes --no-install-recommends --no-remove "${missing[@]}"
}
