#include "gamesolve/formats/protocols/gtp.hpp"

#include <algorithm>
#include <cstdlib>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::gtp {
namespace {

using namespace detail;

Player black_of(const GameInfo& info) {
  const bool is_second =
      same_letters(info.players[0], "white") || same_letters(info.players[1], "black");
  return is_second ? Player::second : Player::first;
}

}  // namespace

std::optional<Command> read_command(std::string_view line) {
  std::string text(line.substr(0, line.find('#')));
  std::erase_if(text, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; });
  const std::vector<std::string_view> words = parse_words(text);
  if (words.empty()) return std::nullopt;
  Command command;
  auto word = words.begin();
  if (std::ranges::all_of(*word, is_digit)) command.id = *word++;
  if (word != words.end()) command.name = *word++;
  command.arguments.assign(word, words.end());
  return command;
}

std::string write_response(std::string_view id, const Result<std::string>& result) {
  std::string response = (result ? "=" : "?") + std::string(id) + ' ';
  std::string_view text = result ? *result : result.error().message;
  response += printable(take_line(text)) + '\n';
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (!trim(line).empty()) response += printable(line) + '\n';
  }
  return response + '\n';
}

std::optional<Player> read_colour(std::string_view word, const GameInfo& info) {
  if (same_letters(word, "b") || same_letters(word, "black")) return black_of(info);
  if (same_letters(word, "w") || same_letters(word, "white")) return opponent(black_of(info));
  return std::nullopt;
}

std::optional<std::string> write_score(const Position& position) {
  const std::optional<Ending> ending = position.ending();
  if (!ending) return std::nullopt;
  if (!ending->winner) return "0";
  const std::string winner = *ending->winner == black_of(position.info()) ? "B+" : "W+";
  if (position.scoring() != Scoring::margin) return winner;
  return winner + std::to_string(std::abs(ending->score));
}

}  // namespace gamesolve::gtp
