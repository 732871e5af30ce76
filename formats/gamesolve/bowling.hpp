#pragma once

// Reads, checks, scores and writes games of bowling.

#include "gamesolve/bowling/game.hpp"
#include "gamesolve/bowling/score.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
