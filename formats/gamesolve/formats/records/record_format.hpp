#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/game.hpp"
#include "gamesolve/formats/records/annotations.hpp"

namespace gamesolve {

/// The part of a record before a null move or a new setup, which no legal move leads on from.
struct EarlierPart {
  Setup setup;
  bool ends_in_null_move = false;
};

/// What a reader found in a record, before the game has checked it.
struct Draft {
  Setup setup;  ///< it arrives with the game's name and the options that were given as flags
  Annotations annotations{};
  std::vector<EarlierPart> earlier{};
};

/// A kind of file that is a game's own, such as PGN. Only `recognises` and `read` are needed.
struct RecordFormat {
  /// Its usual extension, by which `convert --to` knows it.
  std::string name;
  /// Whether a file that begins so is of this kind. It must not claim another game's files;
  /// `named` tells that the user asked for this game.
  std::function<bool(std::string_view text, bool named)> recognises;
  /// Where the second record begins, or the length of the text if none does. The text ends with a
  /// whole line, but the file may go on.
  std::function<std::size_t(std::string_view text)> first_length{};
  /// Reads one record.
  std::function<Result<void>(std::string_view text, Draft&)> read;
  std::function<Result<std::string>(const Record&, const Annotations&)> write{};
  bool writes_notes = false;  ///< it has comments and variations
  bool reads_all = false;     ///< its reader passes over nothing, so a file may be rewritten

  /// For a binary format. Its functions get bytes, and `read` the header before each record.
  std::size_t header_bytes = 0;
  std::size_t record_bytes = 0;
  /// Files that may lie beside it, and what adds to a record's tags from their bytes.
  std::vector<std::string> companions{};
  std::function<void(const std::vector<std::string>& bytes, Annotations&)> complete_tags{};
};

}  // namespace gamesolve
