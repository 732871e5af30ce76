#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/minesweeper/deal.hpp"
#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper {

enum class Status { active, won, lost };

struct Move {
  enum class Kind {
    /// On a number with as many flags round it, this uncovers its other neighbours.
    uncover,
    /// Plants a flag, or takes one away.
    flag,
  };

  Kind kind = Kind::uncover;
  Cell cell;

  bool operator==(const Move&) const = default;
};

/// `c3` uncovers, `!c3` flags.
std::string name_of(Move move);
Result<Move> parse_move(std::string_view name, Size size);

/// A game in progress. It never changes: a move gives a new one.
class State {
 public:
  /// A covered board, whose mines are laid by the first uncovering.
  static Result<State> start(const Deal& deal);
  /// A board whose mines are known. Fails if a number disagrees with them.
  static Result<State> start(const Grid<bool>& mines, const Grid<Face>& faces);

  /// Fails, with a sentence for the player, on a move that would change nothing: a flagged cell,
  /// a flag too many, a finished game, or a first click that leaves the mines no room.
  Result<State> after(Move move) const&;
  /// The same without a copy. After a failure this state is as it was.
  Result<State> after(Move move) &&;

  /// Whether after() would take the move. It does not try whether the mines fit a first click.
  Result<void> allows(Move move) const;

  Size size() const { return view_.faces.size(); }
  const View& view() const { return view_; }
  Face face(Cell cell) const { return view_.faces.at(cell); }
  Status status() const;
  int mines_left() const { return view_.mines - flags_; }
  /// False everywhere until the mines are laid.
  bool has_mine(Cell cell) const { return mines_ != nullptr && mines_->at(cell); }
  /// The mine that lost the game. Its face stays covered.
  std::optional<Cell> exploded() const { return exploded_; }

  /// How the game began: with a deal, or else with first_faces() over the mines.
  const std::optional<Deal>& deal() const { return deal_; }
  const Grid<Face>& first_faces() const { return *first_faces_; }
  const std::vector<Move>& history() const { return history_; }

 private:
  State() = default;

  Result<void> allows_chord(Cell number) const;
  Result<void> uncover(Cell cell);
  void flood(Cell cell);

  View view_;
  std::optional<Deal> deal_;
  std::shared_ptr<const Grid<bool>> mines_;
  std::shared_ptr<const Grid<Face>> first_faces_;
  std::vector<Move> history_;
  std::optional<Cell> exploded_;
  int flags_ = 0;
  int safe_left_ = 0;
};

}  // namespace gamesolve::minesweeper
