#pragma once

#include <optional>
#include <string_view>
#include <vector>

// The syntax of Othello's notations. Every text in a result is a view into the one that was parsed.
namespace gamesolve::othello {

/// The moves of a transcript, and as a last one the first word that is no move, if there is any.
std::vector<std::string_view> parse_transcript(std::string_view text);

/// Whether `text` begins as a transcript does.
bool begins_with_move(std::string_view text);

/// How much of a line is the position, before any label or comment.
std::size_t position_length(std::string_view line);

struct ScoredMove {
  std::string_view move;  ///< empty for a score that stands alone
  int score;
};

/// `; G8:+18; H1:+12; % comment`, or `+18`. Nothing if the label is neither.
std::optional<std::vector<ScoredMove>> parse_label(std::string_view label);

}  // namespace gamesolve::othello
