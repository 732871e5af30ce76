#pragma once

// Reads, solves and writes the games of a catalog, with opening books and endgame tables.

#include "gamesolve/analysis/selftest/selftest.hpp"
#include "gamesolve/core/game.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/formats/book_file.hpp"
#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/formats/checkpoint_file.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/table_cache.hpp"
#include "gamesolve/search/solver.hpp"
#include "gamesolve/search/tables.hpp"
#include "gamesolve/search/training.hpp"
