#include "gamesolve/analysis/play/move_picker.hpp"

#include <algorithm>

namespace gamesolve::play {
namespace {

std::string name_of(Cell cell, const Picture& picture) {
  const Tile* tile = picture.tiles.find(cell);
  if (tile == nullptr) return {};
  if (!tile->label.empty()) return tile->label;
  return (picture.column_labels.empty() ? "" : picture.column_labels[cell.column.index]) +
         (picture.row_labels.empty() ? "" : picture.row_labels[cell.row.index]);
}

}  // namespace

MovePicker::MovePicker(const Position& position) : position_(position) {
  for (const std::string& move : position.legal_moves()) {
    options_.push_back({move, position.move_cells(move)});
  }
}

std::vector<const MovePicker::Option*> MovePicker::continuing(const std::vector<Cell>& path) const {
  std::vector<const Option*> found;
  for (const Option& option : options_) {
    if (std::ranges::mismatch(path, option.cells).in1 == path.end()) found.push_back(&option);
  }
  return found;
}

std::vector<Cell> MovePicker::targets() const {
  std::vector<Cell> cells;
  for (const Option* option : continuing(path_)) {
    if (option->cells.size() > path_.size()) cells.push_back(option->cells[path_.size()]);
  }
  return cells;
}

std::vector<std::string> MovePicker::finish() {
  std::vector<std::string> moves;
  for (const Option& option : options_) {
    if (option.cells == path_) moves.push_back(option.move);
  }
  path_.clear();
  return moves;
}

// Where only columns have names, any tile of a column stands for the one that can be played.
Cell MovePicker::meant_by(Cell cell) const {
  if (position_.info().coordinates != Coordinates::column_numbers) return cell;
  std::vector<Cell> in_column = targets();
  std::erase_if(in_column, [&](Cell target) { return target.column != cell.column; });
  return in_column.size() == 1 ? in_column.front() : cell;
}

Error MovePicker::refusal(Cell cell) const {
  const Picture picture = position_.picture();
  const std::string name = name_of(cell, picture);
  if (name.empty()) return {"no legal move uses that square"};
  if (!path_.empty()) {
    return {"no legal move goes from " + name_of(path_.back(), picture) + " to " + name};
  }
  // Where a move is one tile, the game itself can say what is wrong with this one.
  const bool single = std::ranges::all_of(options_, [](auto& o) { return o.cells.size() == 1; });
  if (const auto tried = position_.play(name); single && !tried) return tried.error();
  return {"no legal move starts on " + name};
}

Result<std::vector<std::string>> MovePicker::point_at(Cell cell) {
  const bool only_passes = path_.empty() && targets().empty();
  if (only_passes || (!path_.empty() && path_.back() == cell)) return finish();

  cell = meant_by(cell);
  std::vector<Cell> longer = path_;
  longer.push_back(cell);
  if (!continuing(longer).empty()) {
    path_ = longer;
  } else if (!continuing({cell}).empty()) {
    path_ = {cell};
  } else {
    return refusal(cell);
  }
  if (targets().empty()) return finish();
  return std::vector<std::string>{};
}

}  // namespace gamesolve::play
