#include "gamesolve/minesweeper/strategy/network.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

#include "gamesolve/core/embedded.hpp"

namespace gamesolve::minesweeper::detail {

GAMESOLVE_EMBEDDED(minesweeper_judgement_bin)

const Judgement& Judgement::built_in() {
  static_assert(std::endian::native == std::endian::little);
  static const Judgement judgement = [] {
    const std::span<const std::byte> file = minesweeper_judgement_bin();
    std::array<std::byte, sizeof(Judgement)> floats{};
    if (file.size() != format.size() + floats.size() ||
        std::memcmp(file.data(), format.data(), format.size()) != 0) {
      throw std::logic_error("the Minesweeper weights do not fit the networks: train them again");
    }
    std::ranges::copy(file.subspan(format.size()), floats.begin());
    return std::bit_cast<Judgement>(floats);
  }();
  return judgement;
}

}  // namespace gamesolve::minesweeper::detail
