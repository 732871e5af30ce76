#include "gamesolve/formats/gamesolve.hpp"

#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/text/files.hpp"

namespace gamesolve {
namespace {

Result<Record> record_of(Result<detail::SavedGame> game) {
  if (!game) return game.error();
  if (!game->record) return Error{game->entry->info().name + " is not a game for two players"};
  return *std::move(game->record);
}

}  // namespace

Result<Record> read_game(std::string_view text, const Catalog& catalog) {
  return record_of(detail::read_saved_game(catalog, text));
}

Result<Record> read_position(std::string_view game, std::string_view line, const Options& options,
                             const Catalog& catalog) {
  const Result<const CatalogEntry*> entry = catalog.find(game);
  if (!entry) return entry.error();
  return record_of(
      detail::read_position_line(**entry, {detail::decode_text(line), {1, 1}}, options));
}

std::string show_game(const Record& record, GameForm form) {
  const GameInfo& info = record.position.info();
  if (form == GameForm::json) return detail::write_json(record.setup(), info) + '\n';
  return detail::write_text(record.setup(), info);
}

Result<Record> load_game(const std::string& path, const Catalog& catalog) {
  const Result<std::string> bytes = detail::read_bytes(path);
  if (!bytes) return bytes.error();
  return read_game(*bytes, catalog);
}

Result<void> write_game(const Record& record, const std::string& path, GameForm form) {
  return detail::replace_file(path, show_game(record, form));
}

Result<std::shared_ptr<const SoloPosition>> read_solo_game(std::string_view text,
                                                           const Catalog& catalog) {
  const Result<detail::SavedGame> game = detail::read_saved_game(catalog, text);
  if (!game) return game.error();
  if (!game->solo) return Error{game->entry->info().name + " is not a game for one player"};
  return game->solo;
}

std::string draw(const Position& position) {
  return detail::draw_text(position.picture());
}

}  // namespace gamesolve
