#pragma once

#include <memory>

#include "gamesolve/games/mnk/gomoku/mailbox.hpp"
#include "gamesolve/search/threat_space.hpp"

namespace gamesolve::gomoku {

/// For five in a row, on a board of up to 20x20.
std::unique_ptr<detail::ThreatSpace> make_threat_space(Size size, Rule rule, std::size_t memory);

}  // namespace gamesolve::gomoku
