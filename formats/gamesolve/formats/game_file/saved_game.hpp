#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/formats/text/json_reader.hpp"

// From bytes to a valid game of either kind, and back.
namespace gamesolve::detail {

struct SavedGame {
  const CatalogEntry* entry = nullptr;
  std::optional<Record> record;              ///< for two players
  std::shared_ptr<const SoloPosition> solo;  ///< for one
  bool is_foreign = false;  ///< it was read from a format of the game's own, such as PGN

  Setup setup() const { return record ? record->setup() : solo->setup(); }
};

/// The place of an option that was given as a flag. An error there is a usage error.
inline constexpr Place flag_place{-1, 0};

/// What is known besides the file.
struct Given {
  const CatalogEntry* game = nullptr;  ///< for a file that does not name one
  Options options;                     ///< these win over the file's
  Options spare_options;               ///< the same, but ignored by a game that lacks them
  std::string encoding;                ///< empty if it is to be recognised

  Options options_for(const CatalogEntry& entry) const;
};

/// A game file, its JSON form, a one-line position or a game's own format, in any encoding.
Result<SavedGame> read_saved_game(const Catalog& catalog, std::string_view bytes,
                                  const Given& given = {});
Result<SavedGame> read_saved_json(const Catalog& catalog, const JsonValue& json,
                                  const Given& given = {});
Result<SavedGame> read_position_line(const CatalogEntry& entry, const Token& line,
                                     const Options& options = {});
Result<SavedGame> open_setup(const CatalogEntry& entry, Setup setup);

/// Adds a one-line position, or the moves of a list, to a setup.
Result<void> add_line(const CatalogEntry& entry, const Token& line, Setup& setup);
Result<void> add_moves(const CatalogEntry& entry, const Token& text, Setup& setup);

/// Divides a line of a batch into the position and its label.
Result<LabelledLine> split_label(const CatalogEntry& entry, std::string_view line);
/// Whether a line of a batch is blank or a comment.
bool is_skipped_line(const CatalogEntry& entry, std::string_view line);

/// The canonical game file.
std::string write_text(const Setup& setup, const GameInfo& info);
/// One JSON object, without a line end.
std::string write_json(const Setup& setup, const GameInfo& info);
/// The one-line form, without a line end.
std::string write_line(const Position& position, const Notation& notation);
std::string write_line(const SavedGame& game);

}  // namespace gamesolve::detail
