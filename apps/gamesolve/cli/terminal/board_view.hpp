#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/cli/terminal/canvas.hpp"

namespace gamesolve::terminal {

struct CellLook {
  std::string text;
  Style style{};
  bool marked = false;  ///< stands in parentheses
};

/// A shape for a board that is no plain table. Its cells are one character wide.
struct Shape {
  Size extent;
  Grid<Cell> places;
  std::vector<std::pair<Cell, Styled>> background;  ///< labels and frames
};

/// How a board looks. Only the cells in view are asked for, so it may be huge.
struct BoardLook {
  Size size;
  int cell_width = 1;
  bool tight = false;  ///< neighbours share the blank between them
  std::function<CellLook(Cell)> cell;
  std::function<std::string(Column)> column_label;
  std::function<std::string(Row)> row_label;
  /// One for each row, to the right of the board, or none.
  std::vector<std::string> notes;
  /// Stands in brackets, and is kept in view.
  std::optional<Cell> cursor;
  /// Used where all of it fits. In less room the board is a table, which can scroll.
  std::optional<Shape> shape;
};

/// Draws as much of a board as fits, and scrolls it to follow the cursor.
class BoardView {
 public:
  /// The room that the whole board takes with its labels.
  static Size extent(const BoardLook& look);

  /// Uses at most `height` rows of the canvas from `top`, and gives how many it used.
  int draw(Canvas& canvas, Row top, int height, const BoardLook& look);
  /// The cell that was last drawn at a place in the window.
  std::optional<Cell> cell_at(Cell place) const;

 private:
  void scroll(const BoardLook& look);
  int draw_shape(Canvas& canvas, Row top, const BoardLook& look);
  Cell place_of(Cell cell) const;

  Cell first_;   ///< the top left cell in view
  Size shown_;   ///< how many are in view
  Cell origin_;  ///< where the blank before that cell is drawn
  int pitch_ = 1;
  Grid<Cell> places_;  ///< of the cells, if a shape was drawn
};

}  // namespace gamesolve::terminal
