#pragma once

#include <algorithm>
#include <vector>

#include "gamesolve/games/kalah/tablebase.hpp"
#include "model.hpp"

namespace gamesolve::kalah {

/// Deals boards of one variant, and walks down the tree that the solver would search as far as its
/// endgame table. Each node on the way is labelled from its children.
class Sampler {
 public:
  Sampler(const Variant& variant, std::size_t table_bytes, const Network& net, Random& random)
      : variant_(variant),
        rules_(variant),
        table_(variant, table_bytes),
        net_(net),
        random_(random) {
    table_.grow(Numbering::most_stones, table_bytes, [] { return false; });
  }

  void add_walk(std::vector<Sample>& samples) {
    // The stones are scattered, so that no start is favoured.
    std::array<SmallRow, 2> rows{};
    for (int stones = variant_.pits * 5 + random_.below(variant_.pits * 6); stones > 0; --stones)
      rows[stones % 2] = rows[stones % 2] + SmallRow::only(random_.below(variant_.pits), 1);
    // A short search has a smaller table.
    const int most = std::min(table_.stones(), (rows[0] + rows[1]).stones() - variant_.pits);
    solved_stones_ = random_.below(4) == 0 ? random_.below(most) : most;
    const float likely = Appraisal(net_, variant_, rows[0], rows[1]).value();
    walk(rows[0], rows[1], static_cast<int>(likely) + random_.below(5) - random_.below(4), samples);
  }

 private:
  using Sowing = Rules<SmallRow>::Sowing;

  /// Siblings share many transpositions.
  static constexpr float overlap = 1.4F;

  struct Finding {
    float value;
    learning::Label label;
  };

  /// The board after a move and the question there, as its side to move sees them.
  struct Reply {
    SmallRow own;
    SmallRow other;
    int target;

    Reply(const Sowing& sown, int asked)
        : own(sown.moves_again ? sown.own : sown.other),
          other(sown.moves_again ? sown.other : sown.own),
          target(sown.moves_again ? asked - sown.banked : 1 - asked + sown.banked) {}
  };

  bool is_known(SmallRow own, SmallRow other) const {
    return own.empty() || other.empty() || (own + other).stones() <= table_.stones();
  }
  int known_value(SmallRow own, SmallRow other) const {
    return own.empty() || other.empty() ? own.stones() - other.stones() : *table_.find(own, other);
  }

  /// A move, and the margin that it is likely to lead to.
  struct Move {
    Sowing sown;
    float value;

    float worth(float later) const {
      return static_cast<float>(sown.banked) + (sown.moves_again ? later : -later);
    }
  };

  Finding walk(SmallRow own, SmallRow other, int target, std::vector<Sample>& samples) {
    FixedList<Move, max_pits> moves;
    FixedList<learning::Prospect, max_pits> prospects;
    bool is_won = false;
    for (const int pit : rules_.legal_moves({.own = own})) {
      Move move{rules_.sow(own, other, pit)};
      const Reply reply(move.sown, target);
      const int left = (reply.own + reply.other).stones();
      const bool exact = is_known(reply.own, reply.other);
      if (exact) move.value = move.worth(static_cast<float>(known_value(reply.own, reply.other)));
      const int needed = target - move.sown.banked;
      if (reply.own.empty() || reply.other.empty() || left <= solved_stones_) {
        is_won = is_won || move.value >= static_cast<float>(target);
      } else {
        const Appraisal seen(net_, variant_, reply.own, reply.other);
        if (!exact) move.value = move.worth(seen.value());
        is_won = is_won || -left >= needed;
        const Forecast forecast = seen.forecast(reply.target, solved_stones_);
        if (left >= needed)
          prospects.push_back(
              {move.sown.moves_again ? forecast : forecast.reversed(), moves.size()});
      }
      moves.push_back(move);
    }

    Finding found{-max_score, {.chance = is_won ? 1.0F : 0.0F}};
    if (!prospects.empty() && (!is_won || random_.below(2) == 0)) {
      learning::Prospect& followed = learning::choose(prospects, random_);
      Move& move = moves[followed.index];
      const Reply reply(move.sown, target);
      const Finding deeper = walk(reply.own, reply.other, reply.target, samples);
      followed.blend(move.sown.moves_again ? deeper.label : deeper.label.reversed());
      move.value = std::lerp(move.value, move.worth(deeper.value), learning::Prospect::td_lambda);
      if (!is_won) found.label = learning::back_up(prospects, overlap);
    }
    for (const Move& move : moves) found.value = std::max(found.value, move.value);
    if (is_known(own, other)) {
      found.value = static_cast<float>(known_value(own, other));
      found.label.chance = known_value(own, other) >= target ? 1 : 0;
    }

    const auto line = static_cast<float>(Appraisal::threshold(target, (own + other).stones()));
    samples.push_back({variant_,
                       own,
                       other,
                       solved_stones_,
                       {Network::per_stone * line, Network::per_stone * found.value, found.label}});
    return found;
  }

  Variant variant_;
  Rules<SmallRow> rules_;
  EndgameTable table_;
  const Network& net_;
  Random& random_;
  int solved_stones_ = 0;
};

}  // namespace gamesolve::kalah
