#include "gamesolve/search/guide/kept.hpp"

#include <array>
#include <cstring>

#include "gamesolve/core/checksum.hpp"
#include "gamesolve/search/guide/survey.hpp"

namespace gamesolve::detail::guide {
namespace {

struct Head {
  std::array<char, 8> magic = {'g', 's', 'g', 'u', 'i', 'd', 'e', '\n'};
  std::uint32_t format = 1;
  std::uint32_t bytes = 0;
  std::uint64_t checksum = 0;  ///< of the body, seeded with the rules
};

struct NetworkHead {
  std::uint64_t samples = 0;  ///< 0 if there is no network
  std::int32_t scale = 0;
  std::int32_t width = 0;
};

constexpr std::uint32_t most_bytes = 1 << 22;

bool take(std::span<const std::byte>& bytes, std::span<std::byte> into) {
  if (bytes.size() < into.size()) return false;
  std::memcpy(into.data(), bytes.data(), into.size());
  bytes = bytes.subspan(into.size());
  return true;
}

bool take_network(std::span<const std::byte>& bytes, int width,
                  std::shared_ptr<const Network>& into) {
  NetworkHead head;
  if (!take(bytes, std::as_writable_bytes(std::span(&head, 1)))) return false;
  if (head.samples == 0) return true;
  if (head.width != width || head.scale < 1 || head.scale > max_score) return false;
  std::vector<Features::Part> parts(width);
  if (!take(bytes, std::as_writable_bytes(std::span(parts)))) return false;
  Network network{Features(std::move(parts)), head.scale, head.samples};
  if (network.features.count() > Features::most) return false;
  for (std::vector<Units>& rows : network.sides) {
    rows.resize(network.rows());
    if (!take(bytes, std::as_writable_bytes(std::span(rows)))) return false;
  }
  into = std::make_shared<const Network>(std::move(network));
  return true;
}

}  // namespace

std::vector<std::byte> encode(const Networks& networks) {
  std::vector<std::byte> bytes;
  const auto add = [&](auto items) {
    const std::span<const std::byte> more = std::as_bytes(items);
    bytes.insert(bytes.end(), more.begin(), more.end());
  };
  for (const Network* network : {networks.order.get(), networks.evaluation.get()}) {
    NetworkHead head;
    if (network != nullptr) head = {network->samples, network->scale, network->features.width()};
    add(std::span(&head, 1));
    if (head.samples == 0) continue;
    add(std::span(network->features.parts()));
    for (const std::vector<Units>& rows : network->sides) add(std::span(rows));
  }
  return bytes;
}

std::optional<Networks> decode(std::span<const std::byte> bytes, int width) {
  Networks networks;
  if (take_network(bytes, width, networks.order) &&
      take_network(bytes, width, networks.evaluation) && bytes.empty())
    return networks;
  return std::nullopt;
}

Shelf::Shelf(TableStore& store, const std::string& variant, const Tree& tree)
    : store_(store),
      rules_(checksum(std::as_bytes(std::span(variant)), fingerprint_of(tree))),
      // With no dash, which would make it a table's name.
      name_("guide" + std::to_string(rules_)) {}

Networks Shelf::read(int width) const {
  const Head current;
  Head head;
  if (!store_.read(name_, 0, std::as_writable_bytes(std::span(&head, 1))) ||
      head.magic != current.magic || head.format != current.format || head.bytes > most_bytes)
    return {};
  std::vector<std::byte> body(head.bytes);
  if (!store_.read(name_, sizeof head, body) || checksum(body, rules_) != head.checksum) return {};
  return decode(body, width).value_or(Networks{});
}

Result<void> Shelf::write(const Networks& networks) {
  const std::vector<std::byte> body = encode(networks);
  const Head head{.bytes = static_cast<std::uint32_t>(body.size()),
                  .checksum = checksum(body, rules_)};
  return store_.write(name_, std::as_bytes(std::span(&head, 1)), body);
}

}  // namespace gamesolve::detail::guide
