// Trains the network that steers checkers' proofs into the tables. See docs/training.md.

#include <stdexcept>

#include "../command.hpp"
#include "gamesolve/formats/table_cache.hpp"
#include "gamesolve/games/checkers/checkers.hpp"
#include "gamesolve/search/tables.hpp"
#include "model.hpp"
#include "sampler.hpp"

namespace gamesolve::checkers::train {
namespace {

class Recipe {
 public:
  Network network{};

  explicit Recipe(Random& random) : random_(random), model_(random) {
    const Result<bool> built =
        build_tables(*game().start(), EndgameHints::usual_pieces, {.tables = store_});
    if (!built) throw std::runtime_error(built.error().message);
    const Query unlimited;
    detail::Monitor monitor(unlimited);
    tables_.prepare(Rules::start(), {.memory = default_memory()}, monitor);
    model_.quantize(network);
  }

  training::Losses train(training::Round round) {
    Sampler sampler(network, tables_, random_);
    std::vector<Sample> samples;
    while (samples.size() < 1 << 16) sampler.add_walk(samples);
    return training::fit_round(model_, network, samples, round, random_);
  }

 private:
  Random& random_;
  Model model_;
  Hints rules_;
  std::shared_ptr<TableStore> store_ = default_table_store();
  detail::TablebaseProber<Hints> tables_{rules_, store_};
};

}  // namespace
}  // namespace gamesolve::checkers::train

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::checkers::train::Recipe>(argc, argv, 1200);
}
