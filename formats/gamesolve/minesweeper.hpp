#pragma once

// Reads a Minesweeper board and finds its chances and its best move.

#include "gamesolve/formats/minesweeper/read_view.hpp"
#include "gamesolve/minesweeper/analysis.hpp"
