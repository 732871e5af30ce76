#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/formats/text/line_reader.hpp"

// Samples to begin from, and a folder for readers that take a path.
namespace gamesolve::fuzz {

/// The contents of each file in a folder of samples/.
std::vector<std::string> samples_of(const std::string& folder);

/// A path in a folder that lasts as long as the process.
std::string scratch_path(const std::string& name);
/// Puts bytes there, and gives the path.
std::string scratch_file(const std::string& name, std::string_view bytes);
detail::LineReader lines_of(std::string_view bytes);

/// An input that stands for several files has this byte between them.
inline constexpr char between_files = '\x1C';
std::string_view take_file(std::string_view& bytes);

}  // namespace gamesolve::fuzz
