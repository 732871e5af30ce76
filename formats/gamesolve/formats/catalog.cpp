#include "gamesolve/formats/catalog.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/sampled_cells.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve {
namespace {

std::string folded(std::string_view name) {
  std::string letters = detail::lowercase(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-' || c == '_' || c == ','; });
  return letters;
}

}  // namespace

const GameInfo& CatalogEntry::info_for_reading() const {
  return sampled ? sampled->info_of(*game) : written_info;
}

Catalog& Catalog::insert(CatalogEntry entry) {
  entry.written_info = entry.game ? entry.game->info() : entry.solo->info;
  auto& aliases = entry.written_info.cells.aliases;
  aliases.insert(aliases.end(), entry.notation.cell_aliases.begin(),
                 entry.notation.cell_aliases.end());
  if (entry.game && entry.written_info.cells == CellInfo{})
    entry.sampled = std::make_shared<detail::SampledCells>();
  std::erase_if(entries_, [&](const auto& old) { return old->info().name == entry.info().name; });
  entries_.push_back(std::make_shared<const CatalogEntry>(std::move(entry)));
  return *this;
}

Catalog& Catalog::add(Game game, Notation notation) {
  return insert({.game = std::move(game), .notation = std::move(notation)});
}

Catalog& Catalog::add(SoloGame game) {
  Notation notation = game.notation;
  return insert({.solo = std::move(game), .notation = std::move(notation)});
}

void Catalog::trust_all() {
  for (auto& entry : entries_) {
    if (!entry->game) continue;
    CatalogEntry trusted = *entry;
    trusted.game = entry->game->trusted();
    trusted.written_info.trusted = true;
    entry = std::make_shared<const CatalogEntry>(std::move(trusted));
  }
}

Result<const CatalogEntry*> Catalog::find(std::string_view name) const {
  const std::string wanted = folded(name);
  std::vector<std::string> names;
  for (const auto& entry : entries_) {
    if (folded(entry->info().name) == wanted) return entry.get();
    names.push_back(entry->info().name);
  }
  const auto near = detail::nearest(wanted, names, 2);
  return Error{"unknown game " + detail::in_quotes(name) +
               (near ? "; did you mean '" + *near + "'? The" : "; the") + " games are " +
               detail::joined(names, ", ")};
}

std::vector<const CatalogEntry*> Catalog::entries() const {
  std::vector<const CatalogEntry*> all;
  all.reserve(entries_.size());
  for (const auto& entry : entries_) all.push_back(entry.get());
  return all;
}

}  // namespace gamesolve
