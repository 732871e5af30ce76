#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/formats/notation.hpp"
#include "gamesolve/formats/solo_game.hpp"

namespace gamesolve {

namespace detail {
class SampledCells;
}

/// A game for two players or for one, and how it is written.
struct CatalogEntry {
  std::optional<Game> game;
  std::optional<SoloGame> solo;
  Notation notation;
  GameInfo written_info{};  ///< the game's, with the notation's spellings of cells
  std::shared_ptr<detail::SampledCells> sampled{};  ///< only if the game says nothing of its cells

  const GameInfo& info() const { return written_info; }
  /// The same with every cell that a board may hold. The first call may play random games.
  const GameInfo& info_for_reading() const;
};

/// The games that files may name and that commands work on.
class Catalog {
 public:
  /// A game takes the place of an earlier one of the same name.
  Catalog& add(Game game, Notation notation = {});
  Catalog& add(SoloGame game);
  /// Sets GameInfo::trusted in every game so far.
  void trust_all();

  /// Letter case, spaces and dashes in the name do not count. The error names the nearest game.
  Result<const CatalogEntry*> find(std::string_view name) const;
  std::vector<const CatalogEntry*> entries() const;

 private:
  Catalog& insert(CatalogEntry entry);

  std::vector<std::shared_ptr<const CatalogEntry>> entries_;
};

/// Every game that comes with gamesolve. Copy it to add your own.
const Catalog& standard_catalog();

}  // namespace gamesolve
