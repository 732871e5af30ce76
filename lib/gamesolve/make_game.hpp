#pragma once

// Makes a game from rules of your own. This compiles the search for them, so include it in one
// source file for each game.

#include "gamesolve/core/rules.hpp"
#include "gamesolve/search/endgame_hints.hpp"
#include "gamesolve/search/estimate_hints.hpp"
#include "gamesolve/search/hints.hpp"
#include "gamesolve/search/make_game.hpp"
#include "gamesolve/search/proof_hints.hpp"
#include "gamesolve/search/solver.hpp"
