#include "gamesolve/search/checkpoint/ledger.hpp"

#include <algorithm>

#include "gamesolve/core/bytes.hpp"

namespace gamesolve::detail::checkpoint {
namespace {

/// The lines of a game of thousands of plies would add up to more than they save.
constexpr std::size_t longest_line = 4096;
constexpr Score no_score = max_score + 1;

}  // namespace

Finding Ledger::run(RootSearch& search, const Position& position, const std::string& line,
                    bool wants_move, bool reports, std::uint64_t most_nodes) {
  if (line.size() > longest_line) return search.run(wants_move, reports, most_nodes);
  RootSearch::Standing& standing = standings_[line];
  if (standing.best && !standing.best->move.empty() && !position.play(standing.best->move))
    standing.best.reset();
  search.resume(standing);
  running_ = &search;
  running_line_ = line;
  Finding finding = search.run(wants_move, reports, most_nodes);
  running_ = nullptr;
  standing = search.standing();
  return finding;
}

void Ledger::save(const Put& put, std::size_t /*allowance*/) const {
  for (const auto& [line, settled] : standings_) {
    const RootSearch::Standing standing =
        running_ != nullptr && line == running_line_ ? running_->standing() : settled;
    const Answer best = standing.best.value_or(Answer{no_score});
    ByteWriter piece;
    piece.text(line).number(standing.proven.lower).number(standing.proven.upper);
    piece.number(best.bound)
        .text(best.move)
        .number(std::clamp(standing.guess.value_or(no_score), -max_score, no_score));
    put(piece.number(standing.successes).number(standing.failures).bytes());
  }
}

bool Ledger::load(Piece piece) {
  ByteReader bytes(piece);
  RootSearch::Standing& standing = standings_[bytes.text()];
  bool in_range = true;
  const auto take = [&] {
    const int number = bytes.number<int>();
    in_range = in_range && number >= -max_score && number <= no_score;
    return number;
  };
  standing.proven = {take(), take()};
  if (Answer best{take(), bytes.text()}; best.bound != no_score) standing.best = std::move(best);
  if (const Score guess = take(); guess != no_score) standing.guess = guess;
  standing.successes = take();
  standing.failures = take();
  return bytes.is_done() && in_range && standing.proven.lower <= standing.proven.upper &&
         standing.proven.upper <= max_score && standing.successes >= 0 && standing.failures >= 0;
}

}  // namespace gamesolve::detail::checkpoint
