#include "gamesolve/cli/terminal/board_view.hpp"

#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::terminal {
namespace {

int pitch_of(const BoardLook& look) {
  return look.cell_width + (look.tight ? 1 : 2);
}

/// The width of the row labels and the height of the column labels.
Size margins_of(const BoardLook& look) {
  Size margins;
  for (int row = 0; look.row_label && row < look.size.rows; ++row) {
    margins.columns = std::max(margins.columns, detail::character_count(look.row_label(Row{row})));
  }
  for (int column = 0; look.column_label && column < look.size.columns; ++column) {
    const int length = detail::character_count(look.column_label(Column{column}));
    // Labels that would touch are written downwards.
    margins.rows = std::max(margins.rows, length < pitch_of(look) ? 1 : length);
  }
  return margins;
}

std::string right_aligned(const std::string& text, int width) {
  return std::string(std::max(width - detail::character_count(text), 0), ' ') + text;
}

/// The first of `shown` in a line of `all`, moved as little as brings `wanted` into view.
int scrolled(int first, int shown, int all, int wanted) {
  // Seeing what lies just past the cursor matters to the next move.
  const int lead = shown >= 5 ? 1 : 0;
  first = std::clamp(first, wanted + lead + 1 - shown, wanted - lead);
  return std::clamp(first, 0, all - shown);
}

/// `place` is that of the blank before the cell.
void draw_cell(Canvas& canvas, Cell cell, Cell place, const BoardLook& look) {
  auto [text, style, marked] = look.cell(cell);
  text = right_aligned(text, look.cell_width);
  if (cell == look.cursor) {
    style.reverse = true;
    text = '[' + text + ']';
  } else if (marked) {
    text = '(' + text + ')';
  } else if (look.tight) {
    ++place.column.index;
  } else {
    text = ' ' + text + ' ';
  }
  canvas.put(place, text, style);
}

}  // namespace

Size BoardView::extent(const BoardLook& look) {
  if (look.shape) return look.shape->extent;
  const Size margins = margins_of(look);
  int notes = 0;
  for (const std::string& note : look.notes) notes = std::max(notes, detail::character_count(note));
  return {margins.columns + look.size.columns * pitch_of(look) + int{look.tight} + notes,
          margins.rows + look.size.rows};
}

void BoardView::scroll(const BoardLook& look) {
  const Cell wanted = look.cursor.value_or(Cell{});
  first_.row.index = scrolled(first_.row.index, shown_.rows, look.size.rows, wanted.row.index);
  first_.column.index =
      scrolled(first_.column.index, shown_.columns, look.size.columns, wanted.column.index);
}

Cell BoardView::place_of(Cell cell) const {
  return {Row{origin_.row.index + cell.row.index - first_.row.index},
          Column{origin_.column.index + (cell.column.index - first_.column.index) * pitch_}};
}

std::optional<Cell> BoardView::cell_at(Cell place) const {
  // A click beside a cell counts, unless it is on another.
  for (const int beside : {0, -1, 1}) {
    for (int i = 0; i < places_.size().cells(); ++i) {
      const Cell cell = places_.size().cell_at(i);
      if (places_.at(cell) == Cell{place.row, Column{place.column.index + beside}}) return cell;
    }
  }
  const int across = place.column.index - origin_.column.index;
  const Cell seen{Row{place.row.index - origin_.row.index}, Column{across / pitch_}};
  if (across < 0 || !shown_.contains(seen)) return std::nullopt;
  return Cell{Row{first_.row.index + seen.row.index},
              Column{first_.column.index + seen.column.index}};
}

int BoardView::draw_shape(Canvas& canvas, Row top, const BoardLook& look) {
  const auto lowered = [&](Cell place) {
    return Cell{Row{top.index + place.row.index}, place.column};
  };
  for (const auto& [place, part] : look.shape->background)
    canvas.put(lowered(place), part.text, part.style);
  places_ = Grid<Cell>::generate(look.size,
                                 [&](Cell cell) { return lowered(look.shape->places.at(cell)); });
  for (int i = 0; i < look.size.cells(); ++i) {
    const auto [row, column] = places_.at(look.size.cell_at(i));
    draw_cell(canvas, look.size.cell_at(i), {row, Column{column.index - 1}}, look);
  }
  return look.shape->extent.rows;
}

int BoardView::draw(Canvas& canvas, Row top, int height, const BoardLook& look) {
  shown_ = {};
  places_ = {};
  if (look.size.cells() == 0 || height <= 0) return 0;
  if (look.shape && look.shape->extent.rows <= height &&
      look.shape->extent.columns <= canvas.size().columns) {
    return draw_shape(canvas, top, look);
  }
  Size margins = margins_of(look);
  pitch_ = pitch_of(look);
  // In a tiny window, cells matter more than labels.
  if (height <= margins.rows + 1 && height < margins.rows + look.size.rows) margins.rows = 0;
  if (canvas.size().columns <= margins.columns + pitch_) margins.columns = 0;
  origin_ = {Row{top.index + margins.rows}, Column{margins.columns}};
  const int width = canvas.size().columns - margins.columns - int{look.tight};
  shown_ = {std::clamp(width / pitch_, 1, look.size.columns),
            std::min(height - margins.rows, look.size.rows)};
  scroll(look);

  for (int i = 0; margins.rows > 0 && i < shown_.columns; ++i) {
    const Column column{first_.column.index + i};
    const std::string label = look.column_label(column);
    const int last = place_of({first_.row, column}).column.index + look.cell_width;
    if (margins.rows == 1) {
      canvas.put({top, Column{last + 1 - std::max(detail::character_count(label), 1)}}, label);
      continue;
    }
    int row = origin_.row.index - static_cast<int>(label.size());
    for (const char letter : label) canvas.put({Row{row++}, Column{last}}, {&letter, 1});
  }
  for (int i = 0; i < shown_.rows; ++i) {
    const Row row{first_.row.index + i};
    if (margins.columns > 0) {
      canvas.put({Row{origin_.row.index + i}, Column{0}},
                 right_aligned(look.row_label(row), margins.columns));
    }
    if (!look.notes.empty()) {
      canvas.put(place_of({row, Column{look.size.columns}}), look.notes.at(row.index));
    }
    for (int j = 0; j < shown_.columns; ++j) {
      const Cell cell{row, Column{first_.column.index + j}};
      draw_cell(canvas, cell, place_of(cell), look);
    }
  }
  return margins.rows + shown_.rows;
}

}  // namespace gamesolve::terminal
