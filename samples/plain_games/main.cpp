// Games with rules alone, as a newcomer writes them. `scripts/bench rules` solves them.

#include <gamesolve/command_line.hpp>

#include "moving.hpp"
#include "placing.hpp"

namespace plain {

template <class Rules>
Game game(const std::string& name) {
  return make_game<Rules>({.name = name,
                           .summary = "From its rules alone",
                           .options = {{"size", "The board", to_string(Rules::usual_size)}}});
}

}  // namespace plain

int main(int argc, char** argv) {
  using namespace plain;
  return run(Catalog()
                 .add(game<Boxes>("boxes"))
                 .add(game<Breakthrough>("breakthrough"))
                 .add(game<Chomp>("chomp"))
                 .add(game<Clobber>("clobber"))
                 .add(game<Dodgem>("dodgem"))
                 .add(game<Domineering>("domineering"))
                 .add(game<FourInARow>("four"))
                 .add(game<Hex>("hex"))
                 .add(game<Knights>("knights"))
                 .add(game<Konane>("konane"))
                 .add(game<Reversi>("reversi")),
             argc, argv);
}
