#include "gamesolve/formats/text/quantities.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <string>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

using Units = std::map<std::string, double>;

/// A number that is not negative, times its unit.
std::optional<double> scaled(std::string_view text, const Units& units) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (problem != std::errc{} || !std::isfinite(number) || number < 0) return std::nullopt;
  const auto unit = units.find(lowercase(trim(text.substr(end - text.data()))));
  return unit == units.end() ? std::nullopt : std::optional(number * unit->second);
}

}  // namespace

Result<double> seconds_in(std::string_view text) {
  // The clocks count nanoseconds in 64 bits, which last for 292 years.
  constexpr double longest = 3e9;
  const auto seconds = scaled(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}});
  if (seconds) return std::min(*seconds, longest);
  return Error{
      "takes a time such as 500ms, 1.5s, 10m or 2h, not " + in_quotes(text), {}, Fault::usage};
}

Result<double> bytes_in(std::string_view text) {
  Units units = {{"", 1}, {"b", 1}};
  double factor = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    factor *= 1024;
    for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = factor;
  }
  const double bytes = std::round(scaled(text, units).value_or(0));
  if (bytes >= 1024 && bytes <= 0x1p60) return bytes;
  return Error{
      "takes a size of at least 1K, such as 64M or 2G, not " + in_quotes(text), {}, Fault::usage};
}

}  // namespace gamesolve::detail
