#pragma once

#include <memory>

#include "gamesolve/core/zone_rules.hpp"
#include "gamesolve/games/mnk/gomoku/mailbox.hpp"

namespace gamesolve::gomoku {

/// They share nothing with the search but the rules of fives and fouls.
std::unique_ptr<detail::ZoneRules> make_zone_rules(Size size, Rule rule, const Mailbox& stones);

}  // namespace gamesolve::gomoku
