#include "gamesolve/search/guide/guide.hpp"

#include <cstdio>
#include "gamesolve/search/guide/knobs.hpp"
#include "gamesolve/search/guide/proof_walks.hpp"

namespace gamesolve::detail::guide {

Guide::Guide(Tree& tree) : tree_(tree) { order_.by_history = KNOB(HIST, 1) != 0; }
Guide::~Guide() { if (KNOB(V, 0)) std::fprintf(stderr, "searched %lu walked %lu\n", searched_, walked_); }

std::uint64_t Guide::stint() const {
  return std::max<std::uint64_t>(20000, searched_ * KNOB(STINT, 0.1));
}

bool Guide::is_due() const { return searched_ > 20000 && walked_ < searched_ * KNOB(SHARE, 0.2); }

std::uint64_t Guide::learn(std::span<const Question> path, const std::function<bool()>& stop) {
  if (!walks_) walks_ = std::make_unique<ProofWalks>(tree_, Features::found_in(tree_, path[0].input), nullptr);
  const std::uint64_t before = walked_;
  Random random(walked_);
  while (is_due() && !stop()) {
    walks_->student.rate_scale = std::pow(1 + walked_ / KNOB(ANNEAL, 100000), -KNOB(ANP, 0.5));
    walked_ += walks_->learn(path[random.fraction() < KNOB(ROOT, 0.3) ? 0 : random.below(path.size())]);
  }
  order_.network = walks_->student.network();
  if (KNOB(V, 0) > 1) {
    Reader r; r.use(order_.network);
    auto f = r.forecast(path[0].input.data());
    std::fprintf(stderr, "%lu t%d path %zu: %.1f %.1f %.1f\n", searched_, path[0].target, path.size(), f.log_odds, f.success_work, f.failure_work);
  }
  return walked_ - before;
}

}  // namespace gamesolve::detail::guide
