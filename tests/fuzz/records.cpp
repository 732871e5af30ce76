#include <algorithm>

#include "fuzz/files.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/formats/records/record_reader.hpp"

namespace gamesolve::fuzz {
namespace {

using namespace detail;

/// What is written in a game's own notation reads back as the same moves from the same position.
void check_writers(const SavedGame& game) {
  for (const RecordFormat& format : game.entry->notation.formats) {
    const Result<std::string> text =
        format.write && game.record ? format.write(*game.record, game.annotations) : Error{};
    if (!text) continue;
    check_printable(*text);
    const Result<SavedGame> again = read_saved_game(standard_catalog(), *text, {game.entry});
    require(again && again->record->moves == game.record->moves &&
                again->record->position.key() == game.record->position.key(),
            "a written record does not read back", *text);
  }
}

void check_annotations(const SavedGame& game) {
  const std::string json = write_json(game.setup(), game.entry->info(), game.annotations);
  const Result<SavedGame> again = read_saved_game(standard_catalog(), json);
  require(again && again->annotations.tags.size() == game.annotations.tags.size() &&
              again->annotations.notes.size() == game.annotations.notes.size(),
          "tags or notes do not read back from JSON", json);
  check_printable(write_text(game.setup(), game.entry->info(), game.annotations));
}

bool read_records(std::string_view bytes, const CatalogEntry* game) {
  LineReader lines = lines_of(bytes);
  RecordReader records(lines, standard_catalog(), {game});
  bool taken = true;
  while (records.next()) {
    const Result<SavedGame> record = records.open();
    taken = check_reading(record, decode_text(bytes)) && taken;
    if (!record) continue;
    check_writers(*record);
    check_annotations(*record);
  }
  return taken;
}

/// Each sample of the game that can be written in that format, twice in a row.
std::vector<std::string> seeds_of(const CatalogEntry& entry, const RecordFormat& format) {
  using namespace std::string_literals;
  if (!format.write) {
    const std::string header = "\x14\x1A\x01\x01\x01\0\0\0\0\0\xEA\x07\x08\0\0\0"s;
    return {header + "\0\0\0\0\0\0\x20\x20\x38\x40\x21"s + std::string(57, '\0')};
  }
  std::vector<std::string> seeds;
  for (const std::string& sample : samples_of(entry.info().name)) {
    Result<SavedGame> game = read_saved_game(standard_catalog(), sample);
    if (!game) continue;
    if (const std::vector<std::string>& moves = game->record->moves; !moves.empty())
      game->annotations.add_variation(1, {moves.front()}, "The same.");
    if (const Result<std::string> text = format.write(*game->record, game->annotations))
      seeds.push_back(*text + *text);
  }
  return seeds;
}

}  // namespace

std::vector<Target> record_targets() {
  std::vector<Target> all;
  for (const CatalogEntry* entry : standard_catalog().entries()) {
    for (const RecordFormat& format : entry->notation.formats) {
      if (!format.write && format.record_bytes == 0) continue;
      all.push_back({entry->info().name + '-' + format.name,
                     [entry](std::string_view bytes) { return read_records(bytes, entry); },
                     [entry, &format] { return seeds_of(*entry, format); }});
    }
  }
  return all;
}

}  // namespace gamesolve::fuzz
