#include "fuzz/files.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>

#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::fuzz {
namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
  fs::path path =
      fs::temp_directory_path() / ("gamesolve-fuzz-" + std::to_string(std::random_device()()));

  ScratchFolder() { fs::create_directories(path / "results"); }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

}  // namespace

std::vector<std::string> samples_of(const std::string& folder) {
  std::vector<std::string> contents;
  for (const auto& file : fs::directory_iterator("samples/" + folder)) {
    contents.push_back(*detail::read_bytes(file.path()));
  }
  std::ranges::sort(contents);
  return contents;
}

std::string scratch_path(const std::string& name) {
  static const ScratchFolder folder;
  return folder.path / name;
}

std::string scratch_file(const std::string& name, std::string_view bytes) {
  std::string path = scratch_path(name);
  // Some file systems wait for the disk when a file is cut short and written again.
  fs::remove(path);
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

detail::LineReader lines_of(std::string_view bytes) {
  return *detail::LineReader::open(scratch_file("lines", bytes));
}

std::string_view take_file(std::string_view& bytes) {
  const std::string_view file = bytes.substr(0, bytes.find(between_files));
  bytes.remove_prefix(std::min(file.size() + 1, bytes.size()));
  return file;
}

}  // namespace gamesolve::fuzz
