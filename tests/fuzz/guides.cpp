#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/search/guide/kept.hpp"

namespace gamesolve::fuzz {
namespace {

using detail::guide::decode;
using detail::guide::Features;
using detail::guide::Network;
using detail::guide::Networks;

constexpr int width = detail::guide::move_words + 2;

bool read_guide(std::string_view bytes) {
  const std::optional<Networks> networks = decode(std::as_bytes(std::span(bytes)), width);
  if (!networks) return false;
  const std::vector<std::byte> written = encode(*networks);
  const std::optional<Networks> again = decode(written, width);
  require(again && encode(*again) == written, "a guide reads back as another");
  for (const auto& network : {networks->order, networks->evaluation}) {
    detail::guide::Reader reader;
    reader.use(network);
    for (const std::uint64_t word : {~0UL, 0UL}) {
      if (reader) reader.priority(std::vector(width, word).data(), false);
    }
  }
  return true;
}

std::vector<std::string> guide_seeds() {
  std::vector<Features::Part> parts(width);
  parts.front().mask = 3;
  Network network{Features(parts), 1, 1};
  network.sides.fill(std::vector<detail::guide::Units>(network.rows()));
  const std::vector<std::byte> bytes =
      encode(Networks{std::make_shared<Network>(network), nullptr});
  return {std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size())};
}

}  // namespace

std::vector<Target> guide_targets() {
  return {{"guide", read_guide, guide_seeds}};
}

}  // namespace gamesolve::fuzz
