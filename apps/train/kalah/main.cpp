// Trains the network that orders Kalah's moves, by self-play down to the endgame tables.
//
//   train_kalah lib/gamesolve/games/kalah/data/kalah.weights [MILLIONS_OF_POSITIONS]

#include <cmath>
#include <cstdio>
#include <fstream>
#include <memory>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/kalah/network.hpp"
#include "gamesolve/games/kalah/tablebase.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::kalah {
namespace {

/// A board whose stores do not matter, and how carelessly its two sides play.
struct Playout {
  Variant variant;
  SmallRow own;
  SmallRow other;
  std::array<double, 2> carelessness{};
};

void randomise(Network& network, Random& random) {
  const auto fill = [&](auto& layer, float spread) {
    for (Floats& part : layer) {
      for (int i = 0; i < lanes; ++i)
        part[i] = spread * static_cast<float>(random.fraction() - 0.5);
    }
  };
  for (auto& layer : network.to_first) fill(layer, 0.4F);
  for (auto& layer : network.to_second) fill(layer, 0.6F);
  fill(network.first_to_value, 0.5F);
  fill(network.second_to_value, 1.5F);
}

/// Exact where few stones are left, and otherwise the network's own guess.
class Judge {
 public:
  explicit Judge(const Network& network) : network_(network) {
    for (int pits = 1; pits <= max_pits; ++pits) {
      for (const Capture capture : {Capture::standard, Capture::empty}) {
        const std::size_t entries = pits == 6 ? 10'000'000 : 500'000;
        tables_.emplace_back(Variant{.pits = pits, .capture = capture}, entries);
        tables_.back().grow(Numbering::most_stones, entries, [] { return false; });
      }
    }
  }

  bool is_exact(const Variant& variant, SmallRow own, SmallRow other) const {
    return (own + other).stones() <= table_of(variant).stones();
  }

  float value(const Variant& variant, SmallRow own, SmallRow other) const {
    if (own.empty() || other.empty()) return static_cast<float>(own.stones() - other.stones());
    if (is_exact(variant, own, other)) return *table_of(variant).find(own, other);
    return network_.run(features_of(variant, own, other)).value;
  }

 private:
  const EndgameTable& table_of(const Variant& variant) const {
    return tables_[2 * (variant.pits - 1) + static_cast<int>(variant.capture)];
  }

  const Network& network_;
  std::vector<EndgameTable> tables_;
};

/// One step of gradient descent. Gives the error before it.
float learn(Network& network, const Features& features, float target, float rate) {
  // Weights that every board uses take smaller steps than those of one feature.
  constexpr float shared = 0.1F;
  const auto [first, second, value] = network.run(features);
  const float step = rate * std::clamp(target - value, -3.0F, 3.0F);

  Network::Second second_change;
  for (std::size_t part = 0; part < second.size(); ++part) {
    second_change[part] = where_positive(second[part], step * network.second_to_value[part]);
    network.second_to_value[part] += shared * step * second[part];
  }
  std::array<float, Network::first_units> passed_back;
  for (int unit = 0; unit < Network::first_units; ++unit) {
    Floats total{};
    for (std::size_t part = 0; part < second.size(); ++part) {
      total += network.to_second[unit][part] * second_change[part];
      network.to_second[unit][part] +=
          shared * first[unit / lanes][unit % lanes] * second_change[part];
    }
    passed_back[unit] = sum_of(total);
  }
  auto change = std::bit_cast<Network::First>(passed_back);
  for (std::size_t part = 0; part < first.size(); ++part) {
    change[part] = where_positive(first[part], change[part] + step * network.first_to_value[part]);
    network.first_to_value[part] += shared * step * first[part];
  }
  for (const int feature : features) {
    for (std::size_t part = 0; part < first.size(); ++part)
      network.to_first[feature][part] += change[part];
  }
  return target - value;
}

/// Mostly the usual six pits, with the stones scattered so that no start is favoured.
Playout deal(Random& random) {
  Playout board;
  const int pits = random.below(5) == 0 ? 3 + random.below(6) : 6;
  board.variant = {.pits = pits, .capture = static_cast<Capture>(random.below(2))};
  for (int stones = pits * (6 + random.below(6)); stones > 0; --stones) {
    SmallRow& row = stones % 2 == 0 ? board.own : board.other;
    row = row + SmallRow::only(random.below(pits), 1);
  }
  // A proof plays good moves against all replies.
  board.carelessness = {0.05, random.fraction()};
  random.shuffle(board.carelessness);
  return board;
}

/// Moves the board's value towards that of its best move, and then plays a move.
float step(Network& network, const Judge& judge, Playout& board, float rate, Random& random) {
  const Rules<SmallRow> rules(board.variant);
  const auto moves = rules.legal_moves({board.own, board.other});
  float best = -max_score;
  int chosen = 0;
  for (const int pit : moves) {
    const auto sown = rules.sow(board.own, board.other, pit);
    const float rest = sown.moves_again ? judge.value(board.variant, sown.own, sown.other)
                                        : -judge.value(board.variant, sown.other, sown.own);
    if (const float value = static_cast<float>(sown.banked) + rest; value > best) {
      best = value;
      chosen = pit;
    }
  }
  const float error =
      learn(network, features_of(board.variant, board.own, board.other), best, rate);

  if (random.fraction() < board.carelessness[0]) chosen = moves[random.below(moves.size())];
  const auto sown = rules.sow(board.own, board.other, chosen);
  board.own = sown.own;
  board.other = sown.other;
  if (!sown.moves_again) {
    std::swap(board.own, board.other);
    std::swap(board.carelessness[0], board.carelessness[1]);
  }
  // The last few stones are the endgame table's work, so few games go on to the end.
  const bool late = judge.is_exact(board.variant, board.own, board.other) && random.below(3) == 0;
  if (late || board.own.empty() || board.other.empty()) board = deal(random);
  return error;
}

bool train(const char* path, int millions) {
  Random random(1);
  const auto network = std::make_unique<Network>();
  randomise(*network, random);
  const Judge judge(*network);
  std::vector<Playout> boards(1000);
  for (Playout& board : boards) board = deal(random);
  for (int million = 0; million < millions; ++million) {
    const float rate =
        0.004F * static_cast<float>(millions - million) / static_cast<float>(millions);
    double errors = 0;
    for (int round = 0; round < 1000; ++round) {
      for (Playout& board : boards) errors += std::abs(step(*network, judge, board, rate, random));
    }
    std::fprintf(stderr, "%d million: mean error %.3f stones\n", million + 1, errors / 1e6);
  }
  std::ofstream file(path, std::ios::binary);
  return (file << gamesolve::detail::weights_file(*network)).flush().good();
}

}  // namespace
}  // namespace gamesolve::kalah

int main(int argc, char** argv) {
  const auto millions = gamesolve::detail::parse_integer(argc == 3 ? argv[2] : "60");
  if (argc < 2 || argc > 3 || !millions || *millions < 1) {
    std::fputs("usage: train_kalah OUTPUT [MILLIONS_OF_POSITIONS]\n", stderr);
    return 2;
  }
  if (gamesolve::kalah::train(argv[1], *millions)) return 0;
  std::fprintf(stderr, "cannot write %s\n", argv[1]);
  return 1;
}
