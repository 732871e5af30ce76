#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "gamesolve/minesweeper/counting/playout.hpp"
#include "gamesolve/minesweeper/deal.hpp"
#include "gamesolve/minesweeper/strategy/strategy.hpp"

namespace gamesolve::minesweeper::detail {

struct Samples {
  struct Position {
    Outlook description;
    float win_chance;
  };
  struct Cell {
    Glance description;
    float log_value;  ///< by a close look
  };
  static constexpr int cells_in_group = 12;

  std::deque<Position> positions;
  std::deque<Cell> cells;  ///< in groups, each from one position
};

struct Exploration {
  double epsilon = 0;  ///< how often a near-best guess is played instead of the best
  double survey = 0;   ///< how often a group of cells gets a close look, to train the glance
  double lambda = 1;   ///< of TD(lambda); 1 is unbiased, and less is steadier
};

/// Plays games that are never lost. When a guess would hit a mine, the mines are dealt again to fit
/// what is known, and the result is weighted by each guess's exact safety instead.
class SelfPlay {
 public:
  SelfPlay(const Deal& deal, const Judgement& judgement, const Effort& effort)
      : deal_(deal),
        judgement_(judgement),
        effort_(effort),
        counter_(Counter::make(deal.size, {})),
        strategy_(*counter_, {}, effort, judgement),
        playout_(deal.size, deal.mines) {}

  /// An estimate of the chance of winning, with far less noise than a win or a loss.
  double play(std::uint64_t seed, const Exploration& exploration, Samples& samples) {
    Random random(seed);
    Field& field = playout_.field();
    deal_.seed = seed;
    const Cell first = first_move(deal_.size, deal_.mines, deal_.promise());
    playout_.restart(*lay_mines(deal_, first));
    playout_.uncover(field.index_of(first));
    guesses_.clear();
    double result = 1;
    for (playout_.follow_counts(*counter_); !playout_.won(); playout_.follow_counts(*counter_)) {
      Guess guess;
      std::optional<int> cell = strategy_.unavoidable_guess(field);
      if (!cell) {
        if (const auto proven = strategy_.search(field)) {
          result = proven->win_chance;
          break;
        }
      }
      Guesser* guesser = cell ? nullptr : &strategy_.guesser(field);
      if (guesser != nullptr) cell = choose(*guesser, exploration, random, guess, samples);
      guess.safety = 1 - counter_->chance(*cell);
      if (playout_.has_mine(*cell)) counter_->count(field);
      while (playout_.has_mine(*cell)) playout_.move_mines(counter_->sample(random));
      if (guess.expected > 0) {
        int mines = 0;
        field.for_each(*cell, field[*cell].unknown,
                       [&](int near) { mines += playout_.has_mine(near); });
        guess.outlook = guesser->outlook_after(*cell, mines);
      }
      guesses_.push_back(guess);
      playout_.uncover(*cell);
    }
    return look_back(result, exploration.lambda, samples);
  }

 private:
  struct Guess {
    double safety = 0;
    double expected = 0;  ///< the best option's value, or 0 if none was judged
    Outlook outlook;      ///< what came of it
  };

  int choose(Guesser& guesser, const Exploration& exploration, Random& random, Guess& guess,
             Samples& samples) const {
    Guesser::Option chosen = guesser.choose(effort_.breadth);
    guess.expected = chosen.value;
    if (chosen.value > 0 && random.fraction() < exploration.epsilon) {
      double top = 0;
      for (const Guesser::Option& option : guesser.options()) {
        const double noisy = option.value * (1 + 0.05 * random.fraction());
        if (noisy <= top) continue;
        top = noisy;
        chosen = option;
      }
    }
    if (random.fraction() < exploration.survey) survey(guesser, random, samples);
    return chosen.cell;
  }

  /// Half the group is the most promising cells, and half is drawn from the rest.
  static void survey(Guesser& guesser, Random& random, Samples& samples) {
    std::vector<Guesser::Option> options = guesser.options();
    std::vector<Samples::Cell> group;
    for (int i = 0; i < std::ssize(options) && std::ssize(group) < Samples::cells_in_group; ++i) {
      if (2 * i >= Samples::cells_in_group) {
        std::swap(options[i], options[i + random.below(static_cast<int>(options.size()) - i)]);
      }
      guesser.appraise(options[i]);
      if (options[i].value == 0) continue;
      group.push_back({guesser.describer().glance(options[i].cell),
                       static_cast<float>(std::log(options[i].value))});
    }
    for (std::size_t i = 0; i < Samples::cells_in_group && !group.empty(); ++i) {
      samples.cells.push_back(group[i % group.size()]);
    }
  }

  /// Luck in the numbers that guesses showed cancels out, since only TD errors are passed back.
  double look_back(double result, double lambda, Samples& samples) const {
    for (auto guess = guesses_.rbegin(); guess != guesses_.rend(); ++guess) {
      if (guess->expected == 0) {
        result *= guess->safety;
        continue;
      }
      samples.positions.push_back({guess->outlook, static_cast<float>(result)});
      const double td_error = result - std::exp(guess->outlook.log_value(judgement_.outlook));
      result = guess->expected + lambda * guess->safety * td_error;
    }
    return result;
  }

  Deal deal_;
  const Judgement& judgement_;
  Effort effort_;
  std::unique_ptr<Counter> counter_;
  Strategy strategy_;
  Playout playout_;
  std::vector<Guess> guesses_;
};

}  // namespace gamesolve::minesweeper::detail
