# shellcheck shell=bash
# Sourced by the scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
conda_prefix=${GAMESWEEP_CONDA_PREFIX:-$root/.conda}

declare -A apt_packages=(
  [build]="g++ cmake ninja-build libtbb-dev libhdf5-dev libcli11-dev libtomlplusplus-dev libfmt-dev
           zlib1g-dev libgmp-dev robin-map-dev libutf8proc-dev liblua5.4-dev libxxhash-dev
           libzstd-dev libisal-dev libgtest-dev"
  [python]="time python3 python3-dev pybind11-dev python3-h5py python3-pandas python3-tables python3-matplotlib"
  [test]="python3-pytest python3-pip python3-setuptools python3-wheel python3-venv hdf5-tools
          dpkg-dev file texlive-latex-base gaviotatb libgaviotatb1 libdds0"
  [bench]="stockfish libdds0"
  [fuzz]="clang-16 libclang-rt-16-dev"
  [ci]="ccache clang-format-22 clang-tidy-22 shellcheck flake8 mypy lua-check git
        slurmctld slurmd slurm-client munge iproute2"
)
declare -A conda_packages=(
  [build]="cxx-compiler c-compiler cmake ninja tbb-devel hdf5 cli11 tomlplusplus fmt zlib
           gmp tsl_robin_map libutf8proc lua=5.4 xxhash zstd isa-l gtest"
  [python]="time python pybind11 h5py pandas pytables matplotlib-base"
  [test]="pytest pip setuptools wheel"
  [bench]=""
  [fuzz]="clangxx compiler-rt"
  [ci]="ccache clang-tools=22 shellcheck flake8 mypy"
)

say() { printf '%s\n' "$*" >&2; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

can_be_root() {
  ((EUID == 0)) && return
  command -v sudo >/dev/null || return 1
  sudo -n true 2>/dev/null && return
  [[ -t 0 && " $(id -nG) " =~ \ (sudo|admin|wheel)\  ]]
}

# Fails when apt cannot provide the groups.
install_by_apt() {
  command -v apt-get >/dev/null || return 1
  local group package missing=()
  for group in "$@"; do
    for package in ${apt_packages[$group]}; do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
        missing+=("$package")
    done
  done
  if ((${#missing[@]})); then
    can_be_root || return 1
    say "Installing with apt: ${missing[*]}"
    as_root apt-get update -qq >&2 || say "Some package lists could not be updated."
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 || return 1
  fi
  # Debian's modules are for Debian's interpreter, whichever comes first on the PATH.
  python=/usr/bin/python3
}

install_by_conda() {
  local group package manager action=create missing=()
  for group in "$@"; do
    for package in ${conda_packages[$group]}; do
      compgen -G "$conda_prefix/conda-meta/${package%%=*}-[0-9]*.json" >/dev/null ||
        missing+=("$package")
    done
  done
  if ((${#missing[@]})); then
    if ! manager=$(command -v micromamba mamba conda | head -n 1) && [[ -z $manager ]]; then
      say "Without apt and root, the dependencies come from conda-forge. That needs micromamba,"
      say "mamba or conda on the PATH: install one of them, and run this again."
      exit 2
    fi
    [[ -d $conda_prefix/conda-meta ]] && action=install
    say "Installing from conda-forge into $conda_prefix: ${missing[*]}"
    "$manager" "$action" -y -q -p "$conda_prefix" --override-channels -c conda-forge \
      "${missing[@]}" >&2
  fi
  export PATH=$conda_prefix/bin:$PATH CMAKE_PREFIX_PATH=$conda_prefix HDF5_ROOT=$conda_prefix
  export CC=$conda_prefix/bin/cc CXX=$conda_prefix/bin/c++
  export LDFLAGS="-Wl,-rpath,$conda_prefix/lib"
  python=$conda_prefix/bin/python
}

# install_missing GROUP... also sets $python. Once a checkout has a conda environment, it keeps it.
install_missing() {
  if [[ -n ${GAMESWEEP_CONDA_PREFIX:-} || -d $conda_prefix ]] || ! install_by_apt "$@"; then
    install_by_conda "$@"
  fi
  export python
  if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
    export CCACHE_SLOPPINESS=pch_defines,time_macros # Or it passes over precompiled headers.
  fi
}

# build PRESET [TARGET...]
build() {
  local preset=$1 targets=("${@:2}")
  say "Building the preset '$preset'"
  (
    cd "$root" || exit
    cmake --preset "$preset" --log-level=WARNING -DPython3_EXECUTABLE="$python" \
      ${GAMESWEEP_WERROR:+-DGAMESWEEP_WERROR=ON} >/dev/null &&
      cmake --build --preset "$preset" --parallel "$(nproc)" --target "${targets[@]:-all}" >&2
  )
}
