#include "gamesolve/search/book.hpp"

#include <algorithm>
#include <span>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/checksum.hpp"

namespace gamesolve {
namespace {

constexpr std::string_view title = "gamesolve-book ";
constexpr int format = 1;
constexpr std::string_view checksum_key = "checksum: ";
constexpr std::string_view variant_key = "variant: ";

/// Cuts off and returns what stands before the first `mark`.
std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view head = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

std::string checksum_line(std::string_view body) {
  return std::string(checksum_key) +
         std::to_string(detail::checksum(std::as_bytes(std::span(body))));
}

std::optional<Book::Line> parse_line(std::string_view text) {
  const auto value = detail::parse_integer(take_until(text, ' '));
  const std::string_view best_move = take_until(text, ' ');
  const auto work = detail::parse_integer(take_until(text, ' '));
  if (!value || !work || best_move.empty() || take_until(text, ' ') != ":") return std::nullopt;
  if (*value < -max_score || *value > max_score || *work < 0 || *work > 64) return std::nullopt;
  return Book::Line{std::string(text), *value, std::string(best_move), *work};
}

}  // namespace

std::vector<std::string_view> Book::Line::move_list() const {
  std::vector<std::string_view> list;
  for (std::string_view rest = moves; !rest.empty();) list.push_back(take_until(rest, ' '));
  return list;
}

Result<Book> Book::parse(std::string_view text) {
  // A checkout or a mail program may have changed the line ends.
  std::string unix_text;
  if (text.find('\r') != std::string_view::npos) {
    std::ranges::remove_copy(text, std::back_inserter(unix_text), '\r');
    text = unix_text;
  }
  const std::string_view heading = take_until(text, '\n');
  if (!heading.starts_with(title)) return Error{"this is not a gamesolve book", {1, 1}};
  if (detail::parse_integer(heading.substr(title.size())) != format) {
    return Error{"this book has format " + detail::in_quotes(heading.substr(title.size())) +
                     ", but this gamesolve reads format " + std::to_string(format),
                 {1, 1}};
  }
  const std::string_view stated_checksum = take_until(text, '\n');
  if (stated_checksum != checksum_line(text)) {
    return Error{"the book is damaged: its checksum does not match its content", {2, 1}};
  }
  const std::string_view variant = take_until(text, '\n');
  if (!variant.starts_with(variant_key)) return Error{"the book names no variant", {3, 1}};

  Book book{std::string(variant.substr(variant_key.size())), {}};
  for (int number = 4; !text.empty(); ++number) {
    auto line = parse_line(take_until(text, '\n'));
    if (!line) return Error{"expected VALUE MOVE WORK : MOVES", {number, 1}};
    book.lines.push_back(std::move(*line));
  }
  return book;
}

std::string Book::text() const {
  // In order, each line shares most of its moves with the one before, which makes loading quick.
  std::vector<Line> sorted = lines;
  std::ranges::sort(sorted, {}, &Line::moves);
  std::string body = std::string(variant_key) + variant + '\n';
  for (const Line& line : sorted) {
    body += std::to_string(line.value) + ' ' + line.best_move + ' ' + std::to_string(line.work);
    body += line.moves.empty() ? " :\n" : " : " + line.moves + '\n';
  }
  return std::string(title) + std::to_string(format) + '\n' + checksum_line(body) + '\n' + body;
}

}  // namespace gamesolve
