#include "fuzz/files.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/formats/batch/label_check.hpp"
#include "gamesolve/formats/gamesolve.hpp"

namespace gamesolve::fuzz {
namespace {

using namespace detail;

bool read_as_file(std::string_view bytes, const CatalogEntry* game) {
  return check_reading(read_saved_game(standard_catalog(), bytes, {game}), decode_text(bytes));
}

/// As `--position` does, and then a batch with `--check`.
bool read_as_line(const std::string& line, const CatalogEntry& game) {
  const bool taken = check_reading(read_position_line(game, {line, {1, 1}}), line);
  const Result<LabelledLine> parts = split_label(game, line);
  if (!parts) return check_error(parts.error(), line);
  require(parts->position.data() >= line.data() &&
              parts->position.data() + parts->position.size() <= line.data() + line.size(),
          "the position is no part of its line", line);
  const Result<LabelClaim> claim = read_claim(game.notation, parts->label);
  if (!claim) check_error(claim.error(), line);
  return taken;
}

std::vector<std::string> seeds_of(const CatalogEntry& entry) {
  std::vector<std::string> seeds = {entry.notation.line_example};
  for (const std::string& sample : samples_of(entry.info().name)) {
    seeds.push_back(sample);
    const Result<SavedGame> game = read_saved_game(standard_catalog(), sample);
    if (!game) continue;
    seeds.push_back(write_json(game->setup(), entry.info()));
    seeds.push_back(write_line(*game));
    if (game->record) seeds.push_back("A title\n" + draw(game->record->position));
  }
  std::string options = "game: " + entry.info().name + '\n';
  for (const OptionInfo& option : entry.info().options) {
    options += option.name + ": " + option.example + '\n';
  }
  seeds.push_back(options + "moves: " + entry.notation.move_example + '\n');
  return seeds;
}

}  // namespace

std::vector<Target> game_targets() {
  std::vector<Target> all;
  for (const CatalogEntry* entry : standard_catalog().entries()) {
    const auto run = [entry](std::string_view bytes) {
      const std::string text = decode_text(bytes);
      const bool as_line = text.find('\n') == std::string::npos && read_as_line(text, *entry);
      return read_as_file(bytes, entry) || as_line;
    };
    all.push_back({entry->info().name, run, [entry] { return seeds_of(*entry); }});
  }
  const auto every_sample = [] {
    std::vector<std::string> seeds;
    for (const CatalogEntry* entry : standard_catalog().entries()) {
      for (const std::string& sample : samples_of(entry->info().name)) seeds.push_back(sample);
    }
    return seeds;
  };
  all.push_back(
      {"file", [](std::string_view bytes) { return read_as_file(bytes, nullptr); }, every_sample});
  return all;
}

}  // namespace gamesolve::fuzz
