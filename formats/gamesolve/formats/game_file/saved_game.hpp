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
  const RecordFormat* format = nullptr;  ///< that format, unless it is a solo game's binary one
  Annotations annotations{};
  std::vector<EarlierPart> earlier{};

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

/// What a file's beginning says of it. With neither member it is one game in a common form.
struct FileKind {
  const CatalogEntry* entry = nullptr;
  const RecordFormat* format = nullptr;
  /// As in RecordFormat. Game files and their JSON form can follow each other too.
  std::function<std::size_t(std::string_view)> first_length{};

  bool is_binary() const { return format != nullptr && format->record_bytes > 0; }
};

FileKind binary_kind_of(const Catalog& catalog, std::string_view bytes, const Given& given);
bool is_solo_binary(const Catalog& catalog, std::string_view bytes, const Given& given);
FileKind kind_of(const Catalog& catalog, std::string_view text, const Given& given);
/// One record of a file of that kind, decoded unless it is binary.
Result<SavedGame> read_record(const Catalog& catalog, std::string_view text, const FileKind& kind,
                              const Given& given);

/// A game file, its JSON form, a one-line position or a game's own format, in any encoding. A file
/// of several games is an error here: see RecordReader.
Result<SavedGame> read_saved_game(const Catalog& catalog, std::string_view bytes,
                                  const Given& given = {});
Result<SavedGame> read_saved_json(const Catalog& catalog, const JsonValue& json,
                                  const Given& given = {});
Result<SavedGame> read_position_line(const CatalogEntry& entry, const Token& line,
                                     const Options& options = {});
Result<SavedGame> open_setup(const CatalogEntry& entry, Setup setup);
Result<SavedGame> open_draft(const CatalogEntry& entry, Draft draft);
/// The game after its first so many plies.
Result<SavedGame> up_to_ply(const SavedGame& game, std::size_t plies);

/// Adds a one-line position, or the moves of a list, to a setup.
Result<void> add_line(const CatalogEntry& entry, const Token& line, Setup& setup);
/// Comments and variations among the moves are kept if there is a place for them.
Result<void> add_moves(const CatalogEntry& entry, const Token& text, Setup& setup,
                       Annotations* annotations = nullptr);

/// Divides a line of a batch into the position and its label.
Result<LabelledLine> split_label(const CatalogEntry& entry, std::string_view line);
/// Whether a line of a batch is blank or a comment.
bool is_skipped_line(const CatalogEntry& entry, std::string_view line);

/// The canonical game file.
std::string write_text(const Setup& setup, const GameInfo& info,
                       const Annotations& annotations = {});
/// One JSON object, without a line end.
std::string write_json(const Setup& setup, const GameInfo& info,
                       const Annotations& annotations = {});
/// `{"Event":"Club"}`
std::string write_tags_json(const Annotations& annotations);
/// The one-line form, without a line end.
std::string write_line(const Position& position, const Notation& notation);
std::string write_line(const SavedGame& game);

}  // namespace gamesolve::detail
