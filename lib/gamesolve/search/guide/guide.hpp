#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "gamesolve/search/guide/tree.hpp"

namespace gamesolve::detail::guide {

class ProofWalks;

class Guide {
 public:
  explicit Guide(Tree& tree);
  ~Guide();

  const Order& order() const { return order_; }
  std::uint64_t stint() const;
  void count(std::uint64_t nodes) { searched_ += nodes; }
  bool is_due() const;
  std::uint64_t learn(std::span<const Question> path, const std::function<bool()>& stop);

 private:
  Tree& tree_;
  Order order_;
  std::unique_ptr<ProofWalks> walks_;
  std::uint64_t searched_ = 0;
  std::uint64_t walked_ = 0;
};

}  // namespace gamesolve::detail::guide
