#include "gamesolve/formats/text/files.hpp"

#include <array>

namespace gamesolve::detail {

Result<platform::File> open_input(const std::string& path) {
  if (path == "-") return platform::File::standard_input();
  return platform::File::open(path);
}

std::string input_name(const std::string& path) {
  return path == "-" ? "<stdin>" : path;
}

Error in_file(const std::string& path, const Error& error) {
  if (error.fault == Fault::system) return error;
  const int line = error.place.line;
  return {input_name(path) + (line > 0 ? ':' + std::to_string(line) : "") + ": " + error.message};
}

Result<std::string> read_bytes(const std::string& path, std::size_t limit) {
  const Result<platform::File> file = open_input(path);
  if (!file) return file.error();
  std::string bytes;
  std::array<char, 16384> block{};
  for (auto size = file->size().value_or(0); size <= limit; size = bytes.size()) {
    const Result<std::size_t> count = file->read(block);
    if (!count) return count.error();
    if (*count == 0) return bytes;
    bytes.append(block.data(), *count);
  }
  return too_large("file", limit);
}

Result<void> replace_file(const std::string& path, std::string_view bytes) {
  Result<platform::Replacement> replacement = platform::Replacement::begin(path);
  if (!replacement) return replacement.error();
  if (Result<void> written = replacement->file().write(bytes); !written) return written;
  return replacement->commit();
}

}  // namespace gamesolve::detail
