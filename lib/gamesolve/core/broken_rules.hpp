#pragma once

#include <stdexcept>
#include <string>

namespace gamesolve {

/// Thrown where a game's rules turn out to break a promise, in code too hot to return a Result.
/// `what()` is a sentence for the game's author.
class BrokenRules : public std::runtime_error {
 public:
  explicit BrokenRules(const std::string& sentence) : std::runtime_error(sentence) {}

  std::string message_for(const std::string& variant) const {
    return "the rules of " + variant + " break a promise: " + what();
  }
};

}  // namespace gamesolve
