#include "gamesolve/formats/text/quantity.hpp"

#include <algorithm>
#include <charconv>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

using Units = std::initializer_list<std::pair<std::string_view, double>>;

/// A number that is not negative, times its unit.
std::optional<double> parse_quantity(std::string_view text, Units units) {
  double number = 0;
  const char* last = text.data() + text.size();
  const auto [end, problem] = std::from_chars(text.data(), last, number, std::chars_format::fixed);
  if (problem != std::errc{} || !(number >= 0 && number < 1e18)) return std::nullopt;
  for (const auto& [unit, factor] : units) {
    if (same_letters(trim({end, last}), unit)) return number * factor;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::chrono::duration<double>> parse_duration(std::string_view text) {
  // The clocks count nanoseconds in 64 bits, which last for 292 years.
  constexpr double longest = 3e9;
  const auto seconds =
      parse_quantity(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}});
  if (!seconds) return std::nullopt;
  return std::chrono::duration<double>(std::min(*seconds, longest));
}

std::optional<std::size_t> parse_bytes(std::string_view text) {
  for (const std::string_view suffix : {"iB", "B"}) {
    if (text.size() > suffix.size() &&
        same_letters(text.substr(text.size() - suffix.size()), suffix)) {
      text.remove_suffix(suffix.size());
      break;
    }
  }
  const auto bytes =
      parse_quantity(text, {{"", 1}, {"K", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30}, {"T", 0x1p40}});
  if (!bytes || *bytes > 0x1p60) return std::nullopt;
  return static_cast<std::size_t>(*bytes);
}

}  // namespace gamesolve::detail
