#pragma once

// The whole command line, for the games of a catalog. Link gamesolve::cli.

#include "gamesolve/cli/run.hpp"
