#pragma once

#include <cstddef>
#include <span>

/// Defines `name()`, which gives the bytes of a file that the build linked in from a data/ folder,
/// aligned to 64. `name` is the file's name with `_` for punctuation. Use it at namespace scope.
#define GAMESOLVE_EMBEDDED(name)                                 \
  extern "C" const std::byte gamesolve_data_##name[];            \
  extern "C" const std::byte gamesolve_data_##name##_end[];      \
  inline std::span<const std::byte> name() {                     \
    return {gamesolve_data_##name, gamesolve_data_##name##_end}; \
  }
