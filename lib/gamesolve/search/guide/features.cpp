#include "gamesolve/search/guide/features.hpp"

#include <utility>

namespace gamesolve::detail::guide {

Features::Features(std::vector<Part> parts)
    : parts_(std::move(parts)), numbers_(64 * parts_.size()) {
  const int count_word = width() - 2;
  for (int word = width() - 1; word >= 0; --word) {
    if (parts_[word].mask == 0) continue;
    words_.push_back(word);
    if (word <= count_word && word > count_word - move_words)
      detail_ = word == count_word ? MoveDetail::count : MoveDetail::each;
    for (Word bits = parts_[word].mask; bits != 0; bits &= bits - 1)
      numbers_[64 * word + std::countr_zero(bits)] = count_++;
  }
}

}  // namespace gamesolve::detail::guide
