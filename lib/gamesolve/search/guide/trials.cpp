#include "gamesolve/search/guide/trials.hpp"

#include <algorithm>
#include <cmath>

namespace gamesolve::detail::guide {
namespace {

/// The nodes that an answer takes, or about `most`.
std::uint64_t nodes_for(const Tree::Search& search, const Order& order, const Question& question,
                        std::uint64_t most, const Charge& charge) {
  constexpr std::uint64_t slice = 512;
  std::uint64_t nodes = 0;
  for (bool goes_on = true; goes_on && nodes < most;) {
    const std::uint64_t budget = std::min(slice, most - nodes);
    const std::uint64_t spent = search(question, order, budget);
    nodes += spent;
    goes_on = !charge(spent) && spent >= budget;
  }
  return nodes;
}

}  // namespace

Trials::Trials(const Tree& tree, bool is_trained)
    : searches_{tree.alpha_beta(), tree.alpha_beta(), tree.alpha_beta()} {
  if (tree.duties().proof_numbers) searches_.push_back(tree.proof_numbers());
  if (!is_trained) return;
  // As if it had halved the work a few times, so that chance does not set it aside.
  questions_ = 4;
  log_nodes_[network] = -questions_;
}

Order Trials::order_for(Way way, ProofWalks& walks) const {
  if (way != network) return {way == history};
  return {log_nodes_[history] < log_nodes_[listed], walks.student.network()};
}

void Trials::begin_round() {
  constexpr float memory = 0.75F;
  for (float& sum : log_nodes_) sum *= memory;
  questions_ *= memory;
  if (questions_ >= 10 && cost(proof_numbers) > cost(best()) + 0.5F)
    searches_.resize(proof_numbers);
}

void Trials::run(ProofWalks& walks, std::span<const Question> roots, std::uint64_t budget,
                 const Charge& charge) {
  // Both the questions and their number grow with the budget.
  const auto size = static_cast<std::uint64_t>(0.3 * std::sqrt(static_cast<double>(budget)) + 4);
  const std::uint64_t most = 12 * size;
  std::uint64_t spent = 0;
  bool stopped = false;
  const Charge counted = [&](std::uint64_t nodes) {
    spent += nodes;
    return stopped = stopped || charge(nodes);
  };
  while (spent < budget && !counted(1)) {
    // Up a walk from its end, until the questions are large enough.
    std::vector<std::uint64_t> nodes(searches_.size());
    for (const Question& question :
         walks.sample(roots[random_.below(static_cast<int>(roots.size()))])) {
      std::vector<std::uint64_t> more = nodes;
      for (std::size_t way = 0; way < nodes.size() && !stopped; ++way) {
        more[way] += nodes_for(searches_[way], order_for(static_cast<Way>(way), walks), question,
                               most - std::min(most, nodes[way]), counted);
      }
      if (stopped) return;
      if (std::ranges::min(more) >= most) break;
      nodes = std::move(more);
      if (std::ranges::min(nodes) >= size) break;
    }
    // A question that all find easy tells little.
    const float weight =
        std::min(static_cast<float>(std::ranges::max(nodes)) / static_cast<float>(8 * size), 1.0F);
    questions_ += weight;
    for (std::size_t way = 0; way < nodes.size(); ++way)
      log_nodes_[way] += weight * std::log2(static_cast<float>(nodes[way] + 1));
  }
}

void Trials::write(ByteWriter& bytes) const {
  for (const float sum : log_nodes_) bytes.number(sum);
  bytes.number(questions_).number(static_cast<std::uint8_t>(searches_.size()));
}

bool Trials::read(ByteReader& bytes) {
  for (float& sum : log_nodes_) sum = bytes.number<float>();
  questions_ = bytes.number<float>();
  if (bytes.number<std::uint8_t>() <= proof_numbers) searches_.resize(proof_numbers);
  return questions_ >= 0 &&
         std::ranges::all_of(log_nodes_, [](float sum) { return std::isfinite(sum); });
}

float Trials::cost(Way way) const {
  // Less than such nodes cost, since an order gains more on a large question than on a small one.
  constexpr std::array<float, ways> tolls = {0, 0.2F, 0.12F, 0.2F};
  // As if two more questions had shown no difference.
  return (log_nodes_[way] - log_nodes_[listed]) / (questions_ + 2) + tolls[way];
}

Trials::Way Trials::best() const {
  return std::ranges::min({listed, history, network}, {}, [&](Way way) { return cost(way); });
}

bool Trials::pays_well() const {
  return cost(best()) < -0.02F;
}

bool Trials::favours_proof_numbers() const {
  return searches_.size() > proof_numbers && questions_ >= 8 &&
         cost(proof_numbers) < cost(best()) - 0.7F;
}

}  // namespace gamesolve::detail::guide
