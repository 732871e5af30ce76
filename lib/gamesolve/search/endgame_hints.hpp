#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/rules.hpp"

// A game gets endgame tables by giving `rules.endgames()`, an object with the members below. The
// game must use Scoring::outcome, its turns must alternate, and a finished state inside a table
// must be lost or tied for the side to move.
//
// A material class is a set of states, seen from the side to move, that one table holds. A quiet
// move leads from a class to its twin, the same material with the other side to move. Any other
// move is an exit: it leads to a finished game, or to a class from which there is no way back.
//
//   static constexpr int version          to be raised when an index or a value changes
//   static constexpr int material_limit   classes are numbered from 0 to just below it
//   static constexpr int usual_pieces     tables up to this size are built when a search needs them
//   std::string name()                    the game's name in file names, without `-` or `/`;
//                                         rules whose tables differ must differ in it
//   std::vector<Material> materials()     every class
//   std::optional<Material> material(state)   nothing for a state in no class; must be quick
//   std::string material_name(material)   letters and digits
//   int pieces(material)
//   Material twin(material)               may be the class itself
//   std::vector<Material> exits(material) at least the classes that its exits lead to
//   std::size_t size(material)            the number of indices; each costs a byte, used or not
//   std::size_t index(material, state)    may be shared by states that are images of each other
//   walker(material)                      an object that serves while the class is built:
//     std::optional<State> state_at(index)    nothing for an unused index
//     void predecessors(index, visit)         calls visit(index in the twin) once for each quiet
//                                             move from state_at(that index) to this index. It may
//                                             add unused indices and states with no quiet move.
//
// It may also give, where that is quicker than playing every move:
//
//   int split_moves(state, visit)         calls visit(state) after each exit and returns the number
//                                         of quiet moves; a finished game has neither
//
// A game with draw rules gets tables of the distance to zeroing (DTZ) too if walker() and
// split_moves() take a last argument `bool zeroing`. It makes every zeroing move an exit.
//
// Give the rules a `memory_share` too (see hints.hpp), or no table will fit.
namespace gamesolve {

using Material = int;

template <class R>
concept HasEndgames = requires(const R& rules, const StateOf<R>& state) {
  { rules.endgames().material(state) } -> std::same_as<std::optional<Material>>;
};

template <class R>
concept HasDtz = HasEndgames<R> && HasDrawRules<R> &&
                 requires(const R& rules) { rules.endgames().walker(Material{}, true); };

}  // namespace gamesolve
