#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "gamesolve/games/checkers/hints.hpp"
#include "gamesolve/tablebase/prober.hpp"
#include "model.hpp"

namespace gamesolve::checkers::train {

/// Walks down the trees of proofs, and labels each position from its moves: by the tables where
/// they reach, and else by the network as it stands.
class Sampler {
 public:
  Sampler(const Network& network, const detail::TablebaseProber<Hints>& tables, Random& random)
      : network_(network), tables_(tables), random_(random) {}

  void add_walk(std::vector<Sample>& samples) {
    const Board board = random_.below(3) == 0 ? played_board() : scattered_board();
    const Labels labels = forecast(board);
    const float wins = labels[1].chance;
    const float loses = 1 - labels[0].chance;
    const float work = wins > loses ? labels[1].success_work : labels[0].failure_work;
    if ((std::max(wins, loses) < 0.25F || work < 5) && random_.below(6) != 0) return;
    walk(board, (wins > loses) != (random_.below(6) == 0), longest_walk, samples);
  }

 private:
  using Label = learning::Label;
  using Options = FixedList<Labels, Moves::capacity>;

  static constexpr int longest_walk = 40;
  /// A ply's toll on the chance of a win, without which a cycle could promise one for ever.
  static constexpr float discount = 0.997F;
  /// And on a proof's size, in doublings, so that a quick win looks better than shuffling.
  static constexpr float toll = 0.1F;
  /// The trees of sibling moves share positions, so their sizes add up as a p-norm with this p.
  static constexpr float overlap = 1.6F;
  static constexpr float td_lambda = 0.8F;
  /// The doublings of a proof that it is worth to double the chance that there is one.
  static constexpr float chance_weight = 8;
  static constexpr float most_work = 32;

  static int piece_count(const Board& board) { return std::popcount(board.ours | board.theirs); }
  int some_piece_count() {
    return 7 + random_.below(2) + random_.below(random_.below(12) == 0 ? 15 : 3);
  }

  Board scattered_board() {
    const int pieces = std::min(some_piece_count(), 12);
    const double kings = random_.fraction() * random_.fraction() * 1.3;
    const int first = random_.below(2);
    Board board;
    while (piece_count(board) < pieces) {
      const bool is_ours = piece_count(board) % 2 == first;
      const Squares square = only(bit_of(1 + random_.below(square_count)));
      if ((square & board.empty()) == 0) continue;
      const bool is_king = random_.fraction() < kings;
      if (!is_king && (square & (is_ours ? bottom_row : top_row)) != 0) continue;
      (is_ours ? board.ours : board.theirs) |= square;
      board.kings |= is_king ? square : 0;
    }
    return board;
  }

  /// From a random game that has stayed about level.
  Board played_board() {
    const int pieces = some_piece_count();
    Board board = Rules::start();
    Board level = board;
    for (int ply = 0; ply < 300 && piece_count(level) > pieces; ++ply) {
      const Moves moves = legal_moves(board);
      if (!moves.empty()) board = play(board, moves[random_.below(moves.size())]);
      if (moves.empty() || (board.jumpers() == 0 && std::abs(std::popcount(board.ours) -
                                                             std::popcount(board.theirs)) > 1)) {
        board = level;
      } else if (std::popcount(board.ours) == std::popcount(board.theirs) && board.jumpers() == 0) {
        level = board;
      }
    }
    return board;
  }

  static Labels reversed(const Labels& labels) {
    return {labels[1].reversed(), labels[0].reversed()};
  }

  std::optional<Labels> known(const Board& board) const {
    const std::optional<Score> score =
        piece_count(board) > EndgameHints::usual_pieces || !has_move(board) ? Rules::result(board)
                                                                            : tables_.probe(board);
    if (!score) return std::nullopt;
    return Labels{Label{*score >= 0 ? 1.0F : 0.0F}, Label{*score > 0 ? 1.0F : 0.0F}};
  }

  Labels forecast(const Board& board) const {
    if (const std::optional<Labels> labels = known(board)) return *labels;
    if (board.jumpers() != 0) {
      const Options options = options_of(board, legal_moves(board));
      return back_up(options, options);
    }
    const auto label = [](const learning::Forecast& seen) {
      return Label{learning::sigmoid(seen.log_odds), std::clamp(seen.success_work, 0.0F, most_work),
                   std::clamp(seen.failure_work, 0.0F, most_work)};
    };
    const auto both = network_(board);
    return {label(both[0]), label(both[1])};
  }

  Options options_of(const Board& board, const Moves& moves) const {
    Options options;
    for (const Move& move : moves) options.push_back(reversed(forecast(play(board, move))));
    return options;
  }

  static int best_of(const Options& options, bool wins) {
    const auto cost = [&](const Labels& labels) {
      return labels[wins].success_work - chance_weight * std::log2(labels[wins].chance + 1e-9F);
    };
    int best = 0;
    float least = cost(options[0]);
    for (int i = 1; i < options.size(); ++i) {
      const float own = cost(options[i]);
      best = own < least ? i : best;
      least = std::min(least, own);
    }
    return best;
  }

  /// The moves are picked by `foreseen` and valued by `found`. To do both by one would favour the
  /// network's errors, and make every proof look small.
  static Labels back_up(const Options& foreseen, const Options& found) {
    Labels labels;
    for (const bool wins : {false, true}) {
      int likeliest = 0;
      float powers = 0;
      for (int i = 0; i < found.size(); ++i) {
        likeliest = foreseen[i][wins].chance > foreseen[likeliest][wins].chance ? i : likeliest;
        powers += std::exp2(overlap * found[i][wins].failure_work);
      }
      const float chance = found[likeliest][wins].chance;
      const float success = found[best_of(foreseen, wins)][wins].success_work;
      labels[wins] = {wins ? chance * discount : 1 - (1 - chance) * discount,
                      std::log2(1 + std::exp2(success)) + toll,
                      std::log2(1 + std::pow(powers, 1 / overlap)) + toll};
    }
    return labels;
  }

  /// The move that a proof would take or, where it needs them all, one of the costlier.
  int choose(const Options& options, bool wins) {
    const int best = best_of(options, wins);
    if (random_.below(5) != 0 && (wins || options[best][wins].chance > random_.fraction()))
      return best;
    const auto weight = [&](const Labels& labels) {
      return (labels[wins].chance + 0.2) * (wins ? 1 : std::exp2(labels[wins].failure_work / 4));
    };
    double total = 0;
    for (const Labels& option : options) total += weight(option);
    total *= random_.fraction();
    for (int i = 0; i < options.size(); ++i) {
      total -= weight(options[i]);
      if (total <= 0) return i;
    }
    return best;
  }

  static void blend(Label& label, const Label& deeper) {
    label = {std::lerp(label.chance, deeper.chance, td_lambda),
             std::lerp(label.success_work, deeper.success_work, td_lambda * deeper.chance),
             std::lerp(label.failure_work, deeper.failure_work, td_lambda * (1 - deeper.chance))};
  }

  /// `attacks` tells whether it is the side to move that tries to win.
  Labels walk(const Board& board, bool attacks, int plies, std::vector<Sample>& samples) {
    if (const std::optional<Labels> labels = known(board)) return *labels;
    const Moves moves = legal_moves(board);
    const Options options = options_of(board, moves);
    Options found = options;
    const int chosen = choose(options, attacks);
    const float chance = options[chosen][attacks].chance;
    const bool is_hopeless = (attacks ? chance : 1 - chance) < 0.05F;
    if (plies > 0) {
      const Labels deeper = reversed(
          walk(play(board, moves[chosen]), !attacks, plies - (is_hopeless ? 6 : 1), samples));
      for (const bool wins : {false, true}) blend(found[chosen][wins], deeper[wins]);
    }
    const Labels labels = back_up(options, found);
    if (board.jumpers() == 0) samples.push_back({rows_of(board), labels});
    return labels;
  }

  const Network& network_;
  const detail::TablebaseProber<Hints>& tables_;
  Random& random_;
};

}  // namespace gamesolve::checkers::train
