#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "gamesolve/search/guide/tree.hpp"

namespace gamesolve::detail::guide {

/// The bits of an input that a network reads. A feature is on where its bit is not as usual.
class Features {
 public:
  static constexpr int most = 1024;

  struct Part {
    Word mask = 0;
    Word usual = 0;
  };

  /// One part for each word of an input.
  explicit Features(std::vector<Part> parts);

  const std::vector<Part>& parts() const { return parts_; }
  int width() const { return static_cast<int>(parts_.size()); }
  int count() const { return count_; }
  /// The words that have a feature.
  const std::vector<int>& words() const { return words_; }
  MoveDetail detail() const { return detail_; }

  Word bits_on(const Word* input, int word) const {
    return (input[word] ^ parts_[word].usual) & parts_[word].mask;
  }
  /// The feature of the lowest of `bits`.
  int feature(int word, Word bits) const { return numbers_[64 * word + std::countr_zero(bits)]; }

 private:
  std::vector<Part> parts_;
  std::vector<int> words_;
  std::vector<std::uint16_t> numbers_;
  int count_ = 0;
  MoveDetail detail_ = MoveDetail::none;
};

}  // namespace gamesolve::detail::guide
