#pragma once

#include "gamesolve/formats/catalog.hpp"

namespace gamesolve {

/// The whole command line, for the games of a catalog. Gives the exit code. After Ctrl-C it
/// prints what it has, and then ends the process by that signal.
int run(const Catalog& catalog, int argc, const char* const* argv);

}  // namespace gamesolve
