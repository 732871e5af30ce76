#include "gamesolve/core/fixed_list.hpp"

#include <string>

#include "gamesolve/core/broken_rules.hpp"

namespace gamesolve::detail {

void throw_list_overflow(int capacity) {
  throw BrokenRules("a FixedList of capacity " + std::to_string(capacity) +
                    " overflows; give the move list room for the most moves of any position");
}

}  // namespace gamesolve::detail
