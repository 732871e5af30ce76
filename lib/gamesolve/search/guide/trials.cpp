#include "gamesolve/search/guide/trials.hpp"

#include <cmath>
#include <cstdio>
#include <optional>

#include "gamesolve/search/guide/knobs.hpp"

namespace gamesolve::detail::guide {
namespace {

/// The nodes that an answer takes, or about `most`. Nothing if the work must end.
std::optional<std::uint64_t> nodes_for(const Tree::Search& search, const Question& question,
                                       std::uint64_t most, const Charge& charge) {
  constexpr std::uint64_t slice = 512;
  std::uint64_t nodes = 0;
  for (bool goes_on = true; goes_on && nodes < most;) {
    const std::uint64_t budget = std::min(slice, most - nodes);
    const std::uint64_t spent = search(question, budget);
    if (charge(spent)) return std::nullopt;
    nodes += spent;
    goes_on = spent >= budget;
  }
  return nodes;
}

}  // namespace

void Trials::run(const Tree& tree, ProofWalks& walks, std::span<const Question> roots,
                 std::uint64_t budget, const Charge& charge) {
  constexpr float memory = 0.6F;
  constexpr std::uint64_t trivial = 16;
  for (float& sum : log_nodes_) sum *= memory;
  questions_ *= memory;

  std::vector<Tree::Search> searches = {tree.alpha_beta({}), tree.alpha_beta({true}),
                                        tree.alpha_beta({true, walks.student.network()})};
  tries_proof_numbers_ = tries_proof_numbers_ && tree.duties().proof_numbers &&
                         (questions_ < 8 || cost(proof_numbers) < cost(best()) + 0.5F);
  if (tries_proof_numbers_) searches.push_back(tree.proof_numbers());

  // Both the questions and their number grow with the budget.
  const float size = KNOB(SIZE, 1.0) * std::sqrt(static_cast<float>(budget));
  const auto most = static_cast<std::uint64_t>(6 * size);
  for (std::uint64_t spent = 0; spent < budget; spent += trivial) {
    const Question question = walks.sample(roots[random_.below(static_cast<int>(roots.size()))],
                                           std::log2(size) + forecast_error_);
    std::vector<std::uint64_t> nodes;
    for (const Tree::Search& search : searches) {
      const auto taken = nodes_for(search, question, most, charge);
      if (!taken) return;
      nodes.push_back(*taken);
      spent += *taken;
    }
    const auto [fewest, greatest] = std::ranges::minmax(nodes);
    const float ratio = size / static_cast<float>(std::max<std::uint64_t>(fewest, 1));
    forecast_error_ = std::clamp(forecast_error_ + std::log2(ratio) / 4, -8.0F, 8.0F);
    if (fewest >= most || greatest < trivial) continue;
    ++questions_;
    for (std::size_t way = 0; way < nodes.size(); ++way)
      log_nodes_[way] += std::log2(static_cast<float>(nodes[way] + trivial));
  }
  if (KNOB(V, 0)) std::fprintf(stderr, "budget %lu n %.0f err %.1f: hist %.2f net %.2f pn %.2f\n", budget, questions_, forecast_error_, cost(history), cost(network), tries_proof_numbers_ ? cost(proof_numbers) : 9);
}

float Trials::cost(Way way) const {
  // Less than such nodes cost, since an order gains more on a large question than on a small one.
  const std::array<float, ways> tolls = {0, KNOB(TH, 0.15), KNOB(TN, 0.35), 0.35F};
  // As if two more questions had shown no difference.
  return (log_nodes_[way] - log_nodes_[listed]) / (questions_ + 2) + tolls[way];
}

Trials::Way Trials::best() const {
  return std::ranges::min({listed, history, network}, {}, [&](Way way) { return cost(way); });
}

bool Trials::pays_well() const {
  return cost(best()) < -KNOB(WELL, 0.1);
}

bool Trials::favours_proof_numbers() const {
  return tries_proof_numbers_ && questions_ > 0 && cost(proof_numbers) < cost(best()) - KNOB(PNM, 0.7);
}

}  // namespace gamesolve::detail::guide
