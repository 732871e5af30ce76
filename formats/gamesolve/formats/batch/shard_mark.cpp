#include "gamesolve/formats/batch/shard_mark.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/checksum.hpp"

namespace gamesolve::detail {
namespace {

/// What stands round the two parts of a mark.
struct Layout {
  std::string_view before_stamp;
  std::string_view before_shard;
  std::string_view after_each;
  std::string_view row_end;
};

Layout layout_of(RowForm form) {
  if (form == RowForm::json) return {R"(,"stamp":"v)", R"(,"shard":")", "\"", "}\n"};
  // A spreadsheet would make a date of 2/8.
  if (form == RowForm::csv) return {",v", ",'", "", "\n"};
  return {"\tstamp=v", "\tshard=", "", "\n"};
}

/// Removes the last part of a row, if `parse` reads it.
template <class Parse>
auto take_last(std::string_view& row, std::string_view before, std::string_view after, Parse parse)
    -> decltype(parse(row)) {
  const std::size_t begin = row.rfind(before);
  if (begin == std::string::npos || begin + before.size() + after.size() > row.size())
    return std::nullopt;
  std::string_view text = row.substr(begin + before.size());
  text.remove_suffix(after.size());
  const auto part = parse(text);
  if (part) row = row.substr(0, begin);
  return part;
}

std::optional<Stamp> parse_stamp(std::string_view text) {
  const auto take = [&](auto& number, int base) {
    const std::string_view digits = text.substr(0, text.find('.'));
    text.remove_prefix(std::min(digits.size() + 1, text.size()));
    const char* last = digits.data() + digits.size();
    const auto [end, problem] = std::from_chars(digits.data(), last, number, base);
    return problem == std::errc{} && end == last;
  };
  Stamp stamp;
  if (text.find('.') == std::string::npos || text.find_first_of(",\t\"") != std::string::npos)
    return std::nullopt;
  if (!take(stamp.format, 10)) return std::nullopt;
  if (stamp.format != Stamp::known_format) return stamp;
  if (!take(stamp.options, 16)) return std::nullopt;
  InputSummary input;
  if (take(input.positions, 10) && take(input.checksum, 16)) stamp.whole_input = input;
  return stamp;
}

}  // namespace

std::optional<Shard> parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) return std::nullopt;
  const Shard shard{parse_integer(text.substr(0, slash)).value_or(0),
                    parse_integer(text.substr(slash + 1)).value_or(0)};
  if (shard.index < 1 || shard.index > shard.count) return std::nullopt;
  return shard;
}

void InputSummary::add(std::string_view line, int number) {
  checksum = detail::checksum(std::as_bytes(std::span(line)), checksum + number);
}

ShardMark shard_mark(Shard shard, std::string_view options) {
  const auto sum = static_cast<std::uint32_t>(checksum(std::as_bytes(std::span(options))));
  return {shard, Stamp{.options = sum}};
}

void write_shard_mark(std::string& row, const ShardMark& mark, RowForm form) {
  const Layout layout = layout_of(form);
  if (const std::optional<Stamp>& stamp = mark.stamp) {
    row += fmt::format("{}{}.{:08x}", layout.before_stamp, stamp->format, stamp->options);
    if (const auto& input = stamp->whole_input) {
      row += fmt::format(".{}.{:016x}", input->positions, input->checksum);
    }
    row += layout.after_each;
  }
  row += fmt::format("{}{}/{}{}", layout.before_shard, mark.shard.index, mark.shard.count,
                     layout.after_each);
}

std::optional<ShardMark> take_shard_mark(std::string& row, RowForm form) {
  const Layout layout = layout_of(form);
  std::string_view rest = row;
  if (!rest.ends_with(layout.row_end)) return std::nullopt;
  rest.remove_suffix(layout.row_end.size());
  const auto shard = take_last(rest, layout.before_shard, layout.after_each, parse_shard);
  if (!shard) return std::nullopt;
  const auto stamp = take_last(rest, layout.before_stamp, layout.after_each, parse_stamp);
  row.replace(rest.size(), std::string::npos, layout.row_end);
  return ShardMark{*shard, stamp};
}

std::string_view shard_columns(const ShardMark& mark) {
  return mark.stamp ? ",stamp,shard" : ",shard";
}

}  // namespace gamesolve::detail
