# shellcheck shell=bash
# Installs what is missing and builds. Sourced by run, test and .ci/run; speaks on standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build libboost-dev libcli11-dev libfmt-dev libicu-dev
  libncurses-dev libzstd-dev nlohmann-json3-dev)
# shellcheck disable=SC2034 # for the scripts that source this one
test_packages=("${build_packages[@]}" doctest-dev librapidcheck-dev python3 python3-jsonschema
  parallel tmux grhino)

has_header() {
  echo "#if !__has_include(<$1>)
#error
#endif" | "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1
}

# Whether this system has what the Debian package of that name provides.
has_package() {
  if [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; then return; fi
  case $1 in
    g++) command -v "${CXX:-c++}" ;;
    ninja-build) command -v ninja ;;
    man-db) command -v man ;;
    libboost-dev) has_header boost/spirit/home/x3.hpp ;;
    libcli11-dev) has_header CLI/CLI.hpp ;;
    libfmt-dev) has_header fmt/format.h ;;
    libicu-dev) has_header unicode/ucsdet.h ;;
    libncurses-dev) has_header curses.h ;;
    libzstd-dev) has_header zstd.h ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    doctest-dev) has_header doctest/doctest.h ;;
    librapidcheck-dev) has_header rapidcheck.h ;;
    python3-jsonschema) python3 -c 'import jsonschema' ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do has_package "$package" || missing+=("$package"); done
  if [ ${#missing[@]} -eq 0 ]; then return; fi
  if ! command -v apt-get >/dev/null; then
    echo "gamesolve needs these, by their Debian names; please install them: ${missing[*]}" >&2
    exit 4
  fi
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "gamesolve needs more packages; as root, run: apt-get install ${missing[*]}" >&2
      exit 4
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  {
    # One unreachable source should not stop an install that the others can serve.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || exit 4
}

# install_from_conda FOLDER PACKAGE...
install_from_conda() {
  local folder=$1
  shift
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, so that this script can get these from conda-forge: $*" >&2
    exit 4
  fi
  micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@" </dev/null >&2
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 generator=(-G Ninja)
  shift
  if [ -f "$folder/CMakeCache.txt" ]; then generator=(); fi
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" </dev/null >&2
}

# A compiler takes up to 1.5 GiB here, so memory may allow fewer jobs than there are cores.
build_jobs() {
  local jobs bytes per_job=$((1536 << 20))
  jobs=$(nproc)
  for bytes in $(
    awk '/^MemAvailable/ { printf "%.0f\n", $2 * 1024 }' /proc/meminfo 2>/dev/null
    grep -hsx '[0-9]*' /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes
  ); do
    jobs=$((bytes / per_job < jobs ? bytes / per_job : jobs))
  done
  echo $((jobs < 1 ? 1 : jobs))
}

# build FOLDER TARGET
build() {
  cmake --build "$1" --target "$2" --parallel "$(build_jobs)" </dev/null |
    { grep --line-buffered -v 'no work to do\|Re-checking globbed' || true; } >&2
}
