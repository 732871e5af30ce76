#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gamesolve/formats/notation.hpp"
#include "gamesolve/formats/records/movetext.hpp"

// Files in chess's Portable Game Notation and its twins, and lists of bare positions.
namespace gamesolve::detail {

struct PgnDialect {
  std::string name;
  MovetextStyle style;
  /// Whether a record that nobody named is this game's. It has a tag, a FEN or a move.
  std::function<bool(const Movetext&)> owns_record;
  std::function<Result<void>(const Token& fen, Setup&)> read_fen;
  /// As other programs read it, with nothing of ours added.
  std::function<std::string(const Position&)> write_fen;
  /// Refuses a record of some variant.
  std::function<Result<void>(const Annotations&)> check_tags;
  std::function<Result<Record>(const Setup&)> open;
  /// Gives the move to the other side, in a game that has null moves.
  std::function<void(Setup&)> pass_turn{};
  WordSplitter split{};
  /// The tags that a game without any is written with.
  std::vector<Tag> roster{};
};

RecordFormat pgn_format(const PgnDialect& dialect);

/// A file of positions, one a line, perhaps under titles and among comments.
RecordFormat position_list_format(
    const std::function<bool(std::string_view line, bool named)>& is_position,
    const std::function<Result<void>(const Token& line, Draft&)>& read);

/// Gives a notation the dialect's records, lists of moves and check of tags.
Notation with_pgn(Notation notation, const PgnDialect& dialect);

/// Reads a one-line position that is a list of moves.
Result<void> read_pgn_line(const Token& line, MovetextStyle style, Setup& setup);
/// In such a line the label follows `;`, or is a number at the end.
LabelledLine split_pgn_line(std::string_view line);

/// Whether a FEN must carry the turn counter, which other programs do not read.
bool counter_can_matter(const Position& position);

/// An error if a tag has a value other than these, which are in small letters.
Result<void> allow_only(const Annotations& annotations, std::string_view tag,
                        const std::vector<std::string_view>& values, std::string_view supported);

}  // namespace gamesolve::detail
