#include "gamesolve/formats/game_file/saved_game.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/game_text.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

Error blamed(Error error) {
  if (error.place.line != flag_place.line) return error;
  return {std::move(error.message), {}, Fault::usage};
}

Result<SavedGame> open_foreign(const CatalogEntry& entry, Setup setup, const Given& given) {
  setup.game = entry.info().name;
  for (const auto& [name, value] : given.options_for(entry)) setup.options[name] = value;
  Result<SavedGame> game = open_setup(entry, std::move(setup));
  if (game) game->is_foreign = true;
  return game;
}

Result<void> check_line_count(std::string_view text) {
  std::size_t count = 0;
  for (std::string_view rest = trim(text); !rest.empty(); rest = trim(rest)) {
    const std::string_view line = take_line(rest);
    if (++count > max_lines) {
      return too_many("lines", place_after({text.data(), line.data()}), max_lines);
    }
  }
  return {};
}

/// Of text that no game has claimed. A bracket before a word is a mistyped tag.
bool is_meant_as_json(std::string_view text) {
  text = trim(text);
  return text.starts_with('{') || (text.starts_with('[') && !could_be_title(text.substr(1, 2)));
}

Result<SavedGame> read_any_form(const Catalog& catalog, std::string_view bytes,
                                const Given& given) {
  if (bytes.size() > max_file_bytes) return too_large("file", max_file_bytes);
  const auto candidates = given.game != nullptr ? std::vector{given.game} : catalog.entries();
  for (const CatalogEntry* entry : candidates) {
    if (!entry->solo || !entry->solo->read_binary) continue;
    if (auto setup = entry->solo->read_binary(bytes)) {
      return *setup ? open_foreign(*entry, **setup, given) : setup->error();
    }
  }

  const std::string text = decode_text(bytes, given.encoding);
  if (text.size() > max_file_bytes) return too_large("file, as UTF-8,", max_file_bytes);
  const std::string_view body = below_titles(text);
  const std::string_view title(text.data(), body.data());
  // Below the top, a brace may as well open a comment in a record.
  const bool is_json =
      starts_json_object(text) ||
      (starts_json_object(body) && !has_game_keys(catalog, title) && read_json(body));
  if (!is_json) {
    if (Result<void> counted = check_line_count(text); !counted) return counted.error();
    if (has_game_keys(catalog, text)) return read_game_text(catalog, text, given);
    for (const CatalogEntry* entry : candidates) {
      const auto& recognises = entry->notation.recognises_file;
      if (!recognises || !recognises(text, given.game != nullptr)) continue;
      Setup setup{.game = entry->info().name, .options = given.options_for(*entry)};
      if (Result<void> read = entry->notation.read_file(text, setup); !read) return read.error();
      return open_foreign(*entry, std::move(setup), given);
    }
    if (!is_meant_as_json(text) && !starts_json_object(body))
      return read_game_text(catalog, text, given);
  }
  const Result<JsonValue> json = read_json(body, place_after(title));
  if (!json) return json.error();
  return read_saved_json(catalog, *json, given);
}

}  // namespace

Options Given::options_for(const CatalogEntry& entry) const {
  Options all = options;
  for (const OptionInfo& option : entry.info().options) {
    if (const auto spare = spare_options.find(option.name); spare != spare_options.end()) {
      all.insert(*spare);
    }
  }
  return all;
}

Result<SavedGame> read_saved_game(const Catalog& catalog, std::string_view bytes,
                                  const Given& given) {
  Result<SavedGame> game = read_any_form(catalog, bytes, given);
  if (!game) return blamed(game.error());
  return game;
}

Result<SavedGame> read_position_line(const CatalogEntry& entry, const Token& line,
                                     const Options& options) {
  Setup setup{.game = entry.info().name, .options = options};
  if (Result<void> read = add_line(entry, line, setup); !read) return blamed(read.error());
  return open_setup(entry, std::move(setup));
}

Result<SavedGame> open_setup(const CatalogEntry& entry, Setup setup) {
  if (entry.solo) {
    auto position = entry.solo->open(setup);
    if (!position) return blamed(position.error());
    return SavedGame{.entry = &entry, .solo = *std::move(position)};
  }
  if (entry.notation.complete) {
    const Result<void> completed = entry.notation.complete(*entry.game, setup);
    if (!completed) return blamed(completed.error());
  }
  Result<Record> record = entry.game->open(setup);
  if (!record) return blamed(record.error());
  return SavedGame{.entry = &entry, .record = *std::move(record)};
}

}  // namespace gamesolve::detail
