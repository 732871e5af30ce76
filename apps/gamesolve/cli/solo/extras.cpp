#include "gamesolve/cli/solo/extras.hpp"

#include <array>

namespace gamesolve::cli {

std::span<const SoloExtras> solo_extras() {
  static constexpr std::array extras = {
      SoloExtras{"minesweeper", minesweeper_screen, simulate_command},
      SoloExtras{"minefield", minefield_screen}, SoloExtras{"bowling", nullptr, bowling_command}};
  return extras;
}

}  // namespace gamesolve::cli
