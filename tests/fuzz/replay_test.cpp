#include <doctest/doctest.h>

#include <algorithm>

#include "fuzz/target.hpp"
#include "gamesolve/core/random.hpp"

namespace gamesolve::fuzz {
namespace {

TEST_CASE("each target takes most of its seeds, and survives their being cut and spoilt") {
  constexpr std::string_view pieces = "XO.012 \n\t,;:/#|+-\"{}[]a\x1B\xE2\xFF";
  for (const Target& target : targets()) {
    CAPTURE(target.name);
    const std::vector<std::string> seeds = target.seeds();
    CHECK(2 * std::ranges::count_if(seeds, target.run) >= std::ssize(seeds));
    Random random(1);
    for (int round = 0; round < 200; ++round) {
      std::string bytes = seeds[random.below(std::ssize(seeds))];
      if (round % 10 == 0) bytes.resize(random.below(std::ssize(bytes)));
      for (int edits = 1 + random.below(3); edits > 0; --edits) {
        const auto at = random.below(std::ssize(bytes) + 1);
        const auto length = random.below(3);
        bytes.replace(at, length, 1, pieces[random.below(std::ssize(pieces))]);
      }
      CAPTURE(bytes);
      CHECK_NOTHROW(target.run(bytes));
    }
  }
}

}  // namespace
}  // namespace gamesolve::fuzz
