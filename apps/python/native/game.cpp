#include <array>

#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/reports/status.hpp"
#include "python/native/errors.hpp"

namespace gamesolve::python {
namespace {

using namespace detail;
using Names = std::vector<std::string>;

std::optional<std::string> turn_of(const SavedGame& game) {
  if (game.solo) return std::nullopt;
  const Position& position = game.record->position;
  return position.info().player_name(position.turn());
}

Names history_of(const SavedGame& game) {
  if (game.record) return game.record->moves;
  Names moves;
  for (const Token& move : game.solo->setup().moves) moves.push_back(move.text);
  return moves;
}

py::dict tags_of(const SavedGame& game) {
  py::dict tags;
  for (const Tag& tag : game.annotations.tags) tags[py::str(tag.name)] = tag.value.text;
  return tags;
}

SavedGame after(const SavedGame& game, const std::string& move) {
  SavedGame next = game;
  if (game.record) {
    next.record = value_of(game.record->after(move));
  } else {
    Setup setup = game.solo->setup();
    setup.moves.emplace_back(move);
    next.solo = value_of(game.entry->solo->open(setup));
  }
  return next;
}

/// Rows of tuples with the fields of gamesolve.Tile.
py::list tiles_of(const SavedGame& game) {
  constexpr std::array kinds = {"empty", "disc", "glyph", "count", "gap", "dot", "line"};
  py::list rows;
  if (game.solo) return rows;
  const Position& position = game.record->position;
  const Grid<Tile> tiles = position.picture().tiles;
  for (int row = 0; row < tiles.size().rows; ++row) {
    py::list cells;
    for (int column = 0; column < tiles.size().columns; ++column) {
      const Tile& tile = tiles.at({Row{row}, Column{column}});
      const auto owner =
          tile.owner ? std::optional(position.info().player_name(*tile.owner)) : std::nullopt;
      cells.append(py::make_tuple(kinds.at(static_cast<int>(tile.kind)), tile.text, owner));
    }
    rows.append(cells);
  }
  return rows;
}

std::string drawing_of(const SavedGame& game, bool as_svg) {
  if (game.solo) return game.solo->show(as_svg ? ReportForm::svg : ReportForm::text);
  const Position& position = game.record->position;
  const std::string status = describe_status(position);
  if (as_svg) return draw_svg(position.picture(), {}, status);
  return draw_text(position.picture()) + '\n' + status + '.';
}

std::string file_of(const SavedGame& game, bool as_json) {
  return (as_json ? write_json : write_text)(game.setup(), game.entry->info(), game.annotations);
}

/// What equal positions have in common. Position::key will not do: it differs between the types of
/// rules that one variant may have.
std::string appearance_of(const SavedGame& game) {
  Setup setup = game.solo ? game.solo->setup() : game.record->position.setup();
  setup.comments.clear();
  if (game.record) setup.options.clear();
  return write_json(setup, game.entry->info());
}

bool are_equal(const SavedGame& one, const SavedGame& other) {
  if (one.entry != other.entry) return false;
  if (one.record && !(one.record->position == other.record->position)) return false;
  return appearance_of(one) == appearance_of(other);
}

}  // namespace

void bind_game(py::module_& native) {
  using Self = const SavedGame&;
  py::class_<SavedGame>(native, "Game")
      .def("name", [](Self game) { return game.entry->info().name; })
      .def("turn", turn_of)
      .def("moves",
           [](Self game) {
             return game.solo ? game.solo->legal_moves() : game.record->position.legal_moves();
           })
      .def("history", history_of)
      .def("tags", tags_of)
      .def("status",
           [](Self game) {
             return game.solo ? game.solo->status(ReportForm::json)
                              : status_json(game.record->position);
           })
      .def("after", after)
      .def("at_ply", [](Self game, std::size_t plies) { return value_of(up_to_ply(game, plies)); })
      .def("tiles", tiles_of)
      .def("drawing", drawing_of)
      .def("line", [](Self game) { return write_line(game); })
      .def("file", file_of)
      .def("appearance", appearance_of)
      .def("equals", are_equal);
}

}  // namespace gamesolve::python
