#include "gamesolve/formats/book_file.hpp"

#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/formats/text/remarks.hpp"

namespace gamesolve {
namespace {

using namespace detail;

/// Undoes what an editor, a shell or a mail program did. The checksum then shows if that was all.
std::string as_written(std::string_view bytes) {
  const std::string decoded = decode_text(bytes);
  std::string text;
  for (std::string_view rest = decoded; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (is_remark(line)) continue;
    const std::vector<std::string_view> words = parse_words(line);
    if (text.empty() && words.front() != "gamesolve-book") continue;
    for (const std::string_view word : words) (text += word) += ' ';
    text.back() = '\n';
  }
  return text;
}

}  // namespace

Result<std::shared_ptr<const Book>> load_book(const std::string& path) {
  constexpr std::size_t largest = std::size_t{1} << 30;
  const Result<std::string> bytes = read_bytes(path, largest);
  Result<Book> book = bytes ? Book::parse(*bytes) : bytes.error();
  if (bytes && !book) book = Book::parse(as_written(*bytes));
  if (!book) return in_file(path, book.error());
  return std::make_shared<const Book>(*std::move(book));
}

Result<void> write_book(const Book& book, const std::string& path) {
  return replace_file(path, book.text());
}

}  // namespace gamesolve
