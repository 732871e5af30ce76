#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/files.hpp"

namespace gamesolve::detail {

/// `-` is standard input.
Result<platform::File> open_input(const std::string& path);

/// What errors call an input.
std::string input_name(const std::string& path);

/// For a file other than the one that the command is about: moves its name and the line into the
/// message. A failure of the system names the file already.
Error in_file(const std::string& path, const Error& error);

/// A whole file, or standard input for `-`. More than `limit`, a whole number of MiB, is an error.
Result<std::string> read_bytes(const std::string& path, std::size_t limit = max_file_bytes);

/// Writes the file whole or not at all.
Result<void> replace_file(const std::string& path, std::string_view bytes);

}  // namespace gamesolve::detail
