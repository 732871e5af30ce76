#include "gamesolve/formats/book_file.hpp"

#include "gamesolve/formats/text/files.hpp"

namespace gamesolve {

Result<std::shared_ptr<const Book>> load_book(const std::string& path) {
  constexpr std::size_t largest = std::size_t{1} << 30;
  const auto bytes = detail::read_bytes(path, largest);
  if (!bytes) return bytes.error();
  auto book = Book::parse(*bytes);
  if (!book) {
    return Error{path + ':' + std::to_string(book.error().place.line) + ": " +
                 book.error().message};
  }
  return std::make_shared<const Book>(std::move(*book));
}

Result<void> write_book(const Book& book, const std::string& path) {
  return detail::replace_file(path, book.text());
}

}  // namespace gamesolve
