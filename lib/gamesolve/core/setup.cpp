#include "gamesolve/core/setup.hpp"

#include "gamesolve/core/ascii.hpp"

namespace gamesolve {
namespace {

using detail::counted;

Result<Size> measure(const std::vector<std::vector<Token>>& rows) {
  // The commonest width is taken as meant, so that the error points at the odd row.
  std::map<std::size_t, int> votes;
  std::size_t width = rows.front().size();
  for (const auto& row : rows) ++votes[row.size()];
  for (const auto& [length, count] : votes) {
    if (count > votes.at(width)) width = length;
  }
  for (const auto& row : rows) {
    if (row.size() == width) continue;
    const Place place = row.empty() ? Place{} : row[std::min(width, row.size() - 1)].place;
    return Error{"this row has " + counted(static_cast<long long>(row.size()), "cell") +
                     ", but other rows have " + std::to_string(width),
                 place};
  }
  return Size{static_cast<int>(width), static_cast<int>(rows.size())};
}

}  // namespace

std::string to_string(Size size) {
  return std::to_string(size.columns) + 'x' + std::to_string(size.rows);
}

Result<Size> parse_size(const Token& token) {
  const std::string_view text = token.text;
  for (const std::string_view times : {"x", "X", "\u00d7", "*"}) {
    const std::size_t at = text.find(times);
    if (at == std::string_view::npos) continue;
    const auto columns = detail::parse_integer(detail::trim(text.substr(0, at)));
    const auto rows = detail::parse_integer(detail::trim(text.substr(at + times.size())));
    if (columns && rows) return Size{*columns, *rows};
  }
  return Error{detail::in_quotes(text) + " is not a size: write columns x rows, such as 7x6",
               token.place};
}

const Token* Setup::option(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? nullptr : &found->second;
}

Result<int> Setup::number(std::string_view name, int fallback, int least, int most) const {
  const Token* token = option(name);
  if (token == nullptr) return fallback;
  const auto value = detail::parse_integer(token->text);
  if (value && *value >= least && *value <= most) return *value;
  return Error{std::string(name) + " must be a whole number from " + std::to_string(least) +
                   " to " + std::to_string(most) + ", not " + detail::in_quotes(token->text),
               token->place};
}

Result<Size> Setup::size(Size fallback, Size least, Size most) const {
  Result<Size> found = rows.empty() ? fallback : measure(rows);
  if (!found) return found;
  Place place = board_place();
  if (const Token* token = option("size")) {
    Result<Size> stated = parse_size(*token);
    if (!stated) return stated;
    if (!rows.empty() && *stated != *found) {
      return Error{"size is " + to_string(*stated) + ", but the board is " + to_string(*found) +
                       " (columns x rows)",
                   token->place.line > 0 ? token->place : place};
    }
    found = stated;
    place = token->place;
  }
  if (found->columns < least.columns || found->rows < least.rows || found->columns > most.columns ||
      found->rows > most.rows) {
    const std::string allowed =
        least == most ? to_string(least) : "from " + to_string(least) + " to " + to_string(most);
    return Error{"the board is " + to_string(*found) + ", but must be " + allowed, place};
  }
  return found;
}

Place Setup::board_place() const {
  return rows.empty() || rows.front().empty() ? Place{} : rows.front().front().place;
}

void Setup::draw(Size size, const std::function<char(Cell)>& symbol_at) {
  rows.assign(size.rows, {});
  for (int i = 0; i < size.cells(); ++i) {
    const Cell cell = size.cell_at(i);
    rows[cell.row.index].push_back({std::string(1, symbol_at(cell))});
  }
}

}  // namespace gamesolve
