#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/batch/batch_reader.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"

namespace gamesolve::detail {

/// One position of a batch, and what came with it.
struct BatchEntry {
  int line_number = 0;
  int record = 0;     ///< from 1, in a file of records
  std::string input;  ///< the position as typed, or the whole line if none could be told in it
  std::string typed_input;  ///< the row's `position`, where more than that makes up `input`
  /// What the row says of its game that `input` does not, by the names of the options.
  Options options;
  std::string label;
  std::optional<JsonValue> id;
  std::vector<JsonValue> kept;              ///< the other columns, each with its title as `key`
  std::optional<Bounds> window;             ///< of a job
  std::optional<InputSummary> whole_input;  ///< as in BatchLine
  Result<SavedGame> game = Error{};
};

/// Parses plain lines, JSON Lines and rows of a table. Safe on several threads.
class EntryParser {
 public:
  EntryParser(const Catalog& catalog, Given given, TableRequest request = {});

  BatchEntry parse(const BatchLine& line) const;

 private:
  void describe_record(const BatchLine& line, BatchEntry& entry) const;
  Result<SavedGame> read_plain(const BatchLine& line, BatchEntry& entry) const;
  Result<SavedGame> read_tabbed_moves(Result<SavedGame> first, const BatchLine& line,
                                      BatchEntry& entry) const;
  Result<JsonValue> read_row(const BatchLine& line, BatchEntry& entry) const;
  Result<JsonValue> read_json_line(const BatchLine& line, BatchEntry& entry) const;
  Result<SavedGame> read_object(Result<JsonValue> object, BatchEntry& entry) const;

  Options options_in_line(const std::string& line) const;
  void note_options(const JsonValue& game, const Result<SavedGame>& read, BatchEntry& entry) const;

  const Catalog& catalog_;
  Given given_;
  TableRequest request_;
  std::vector<std::string> game_keys_;
  std::vector<std::string> option_names_;
};

/// An error of that line's position, with its line in the input.
Error placed_on(const BatchLine& line, Error error);

/// The options that a row may set for that game.
std::vector<std::string> option_names(const CatalogEntry& game);

/// `{"lower":0,"upper":1}`
Result<Bounds> read_bounds(const JsonValue& object);
void write_bounds(JsonWriter& json, std::string_view name, Bounds bounds);

}  // namespace gamesolve::detail
