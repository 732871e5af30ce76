#pragma once

#include <cstdint>

#include "gamesolve/minefield/walk.hpp"

namespace gamesolve::minefield {

/// The most mines that leave the field winnable: all but the start and the part of a direct route
/// that the spare lives cannot pay for.
int most_mines(const Field& field);

/// Lays `count` mines, at most most_mines(), on an empty field so that it can be won. A seed gives
/// the same board on every platform.
Field deal(Field field, int count, std::uint64_t seed);

}  // namespace gamesolve::minefield
