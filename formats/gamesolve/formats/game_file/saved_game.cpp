#include "gamesolve/formats/game_file/saved_game.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/game_text.hpp"
#include "gamesolve/formats/game_file/second_player.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

Error blamed(Error error) {
  if (error.place.line != flag_place.line) return error;
  return {std::move(error.message), {}, Fault::usage};
}

std::vector<const CatalogEntry*> candidates(const Catalog& catalog, const Given& given) {
  return given.game != nullptr ? std::vector{given.game} : catalog.entries();
}

Result<SavedGame> open_foreign(const CatalogEntry& entry, Draft draft, const Given& given) {
  draft.setup.game = entry.info().name;
  for (const auto& [name, value] : given.options_for(entry)) draft.setup.options[name] = value;
  Result<SavedGame> game = open_draft(entry, std::move(draft));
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

/// Below the top, a brace may as well open a comment in a record.
bool is_json(const Catalog& catalog, std::string_view text) {
  const std::string_view body = below_titles(text);
  return starts_json_object(text) ||
         (starts_json_object(body) && !has_game_keys(catalog, {text.data(), body.data()}) &&
          read_json(body));
}

std::size_t first_json_line_length(std::string_view text) {
  const std::string_view body = trim(text);
  const std::size_t next = body.find_first_not_of(" \t\n", body.find('\n'));
  return next == std::string_view::npos ? text.size() : body.data() + next - text.data();
}

Result<SavedGame> read_common_form(const Catalog& catalog, std::string_view text,
                                   const Given& given) {
  const std::string_view body = below_titles(text);
  if (!is_json(catalog, text)) {
    if (Result<void> counted = check_line_count(text); !counted) return counted.error();
    if (has_game_keys(catalog, text) || (!is_meant_as_json(text) && !starts_json_object(body)))
      return read_game_text(catalog, text, given);
  }
  const Result<JsonValue> json = read_json(body, place_after({text.data(), body.data()}));
  if (!json) return json.error();
  return read_saved_json(catalog, *json, given);
}

Error several_games(Place second) {
  return {"a second game begins here, but only one can be read", second};
}

Result<SavedGame> read_any_form(const Catalog& catalog, std::string_view bytes,
                                const Given& given) {
  if (bytes.size() > max_file_bytes) return too_large("file", max_file_bytes);
  if (const FileKind kind = binary_kind_of(catalog, bytes, given); kind.is_binary()) {
    if (bytes.size() > kind.format->header_bytes + kind.format->record_bytes)
      return several_games({});
    return read_record(catalog, bytes, kind, given);
  }
  for (const CatalogEntry* entry : candidates(catalog, given)) {
    if (!entry->solo || !entry->solo->read_binary) continue;
    if (auto setup = entry->solo->read_binary(bytes)) {
      return *setup ? open_foreign(*entry, {**setup}, given) : setup->error();
    }
  }
  const std::string text = decode_text(bytes, given.encoding);
  if (text.size() > max_file_bytes) return too_large("file, as UTF-8,", max_file_bytes);
  const FileKind kind = kind_of(catalog, text, given);
  if (const std::size_t length = kind.first_length ? kind.first_length(text) : text.size();
      length < text.size()) {
    return several_games(place_after(std::string_view(text).substr(0, length)));
  }
  return read_record(catalog, text, kind, given);
}

/// Where a game wrote out moves that a record implies, such as passes, the notes move with theirs.
void follow_moves(Annotations& annotations, const std::vector<Token>& written,
                  const std::vector<Token>& completed) {
  std::size_t from = 0;
  std::size_t to = 0;
  for (const auto& [ply, note] : std::exchange(annotations.notes, {})) {
    for (; std::cmp_less(from, ply) && to < completed.size(); ++to) {
      if (from < written.size() && written[from] == completed[to]) ++from;
    }
    annotations.add_note(static_cast<int>(to), note);
  }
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

FileKind binary_kind_of(const Catalog& catalog, std::string_view bytes, const Given& given) {
  for (const CatalogEntry* entry : candidates(catalog, given)) {
    for (const RecordFormat& format : entry->notation.formats) {
      if (format.record_bytes > 0 && format.recognises(bytes, given.game != nullptr))
        return {entry, &format};
    }
  }
  return {};
}

bool is_solo_binary(const Catalog& catalog, std::string_view bytes, const Given& given) {
  return std::ranges::any_of(candidates(catalog, given), [&](const CatalogEntry* entry) {
    return entry->solo && entry->solo->read_binary && entry->solo->read_binary(bytes);
  });
}

FileKind kind_of(const Catalog& catalog, std::string_view text, const Given& given) {
  if (is_json(catalog, text)) {
    const std::size_t length = first_json_line_length(text);
    const bool has_lines =
        starts_json_object(text.substr(length)) && read_json(text.substr(0, length));
    return has_lines ? FileKind{.first_length = first_json_line_length} : FileKind{};
  }
  if (starts_numbered_record(text)) return {.first_length = first_game_file_length};
  if (has_game_keys(catalog, text)) return {};
  for (const CatalogEntry* entry : candidates(catalog, given)) {
    for (const RecordFormat& format : entry->notation.formats) {
      if (format.record_bytes == 0 && format.recognises(text, given.game != nullptr))
        return {entry, &format, format.first_length};
    }
  }
  return {};
}

Result<SavedGame> read_record(const Catalog& catalog, std::string_view text, const FileKind& kind,
                              const Given& given) {
  const auto read = [&]() -> Result<SavedGame> {
    if (kind.format == nullptr) return read_common_form(catalog, text, given);
    if (Result<void> counted = check_line_count(text); !counted) return counted.error();
    Draft draft{{.game = kind.entry->info().name, .options = given.options_for(*kind.entry)}};
    if (Result<void> done = kind.format->read(text, draft); !done) return done.error();
    return open_foreign(*kind.entry, std::move(draft), given);
  };
  Result<SavedGame> game = read();
  if (!game) return blamed(game.error());
  game->format = kind.format;
  return game;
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
  if (!record && entry.notation.either_may_begin) {
    if (auto exchanged = open_as_begun_by_o(*entry.game, setup)) record = *std::move(exchanged);
  }
  if (!record) return blamed(record.error());
  return SavedGame{.entry = &entry, .record = *std::move(record)};
}

Result<SavedGame> open_draft(const CatalogEntry& entry, Draft draft) {
  if (!draft.annotations.notes.empty() && entry.notation.complete) {
    Setup completed = draft.setup;
    if (entry.notation.complete(*entry.game, completed))
      follow_moves(draft.annotations, draft.setup.moves, completed.moves);
  }
  Result<SavedGame> game = open_setup(entry, std::move(draft.setup));
  if (!game) return game;
  game->annotations = std::move(draft.annotations);
  game->earlier = std::move(draft.earlier);
  return game;
}

Result<SavedGame> up_to_ply(const SavedGame& game, std::size_t plies) {
  std::vector<EarlierPart> parts = game.earlier;
  parts.push_back({game.setup()});
  std::size_t before = 0;
  for (EarlierPart& part : parts) {
    const bool is_last = &part == &parts.back();
    // At a new setup, the position is the one that play goes on from.
    const std::size_t length = part.setup.moves.size() + (part.ends_in_null_move ? 1 : 0);
    if (plies >= before + length + (is_last ? 1 : 0)) {
      before += length;
      continue;
    }
    part.setup.moves.resize(plies - before);
    Result<SavedGame> shorter = open_setup(*game.entry, std::move(part.setup));
    if (!shorter) return shorter;
    if (shorter->record) shorter->record->warnings = game.record->warnings;
    shorter->is_foreign = game.is_foreign;
    shorter->format = game.format;
    shorter->annotations = game.annotations;
    std::erase_if(shorter->annotations.notes, [&](const auto& note) {
      return !is_last || std::cmp_greater(note.first, plies - before);
    });
    return shorter;
  }
  return Error{"there is no ply " + std::to_string(plies) + ": this game has " +
               counted(static_cast<long long>(before), "ply", "plies")};
}

}  // namespace gamesolve::detail
