#include "gamesolve/formats/checkpoint_file.hpp"

#include <filesystem>
#include <utility>

#include "gamesolve/platform/files.hpp"

namespace gamesolve {
namespace {

class CheckpointFile final : public CheckpointStore {
 public:
  explicit CheckpointFile(std::string path) : path_(std::move(path)) {}

  std::string name() const override { return path_; }

  Result<Read> open() override {
    std::error_code problem;
    if (!std::filesystem::exists(path_, problem) && !problem)
      return Read([](std::span<std::byte> /*into*/) { return std::size_t{0}; });
    Result<platform::File> opened = platform::File::open(path_);
    if (!opened) return opened.error();
    return Read([file = std::make_shared<platform::File>(*std::move(opened)),
                 offset = std::uint64_t{0}](std::span<std::byte> into) mutable {
      Result<std::size_t> count = file->read_at(offset, into);
      if (count) offset += *count;
      return count;
    });
  }

  Result<void> replace(const std::function<Result<void>(const Write&)>& fill) override {
    Result<platform::Replacement> replacement = platform::Replacement::begin(path_);
    if (!replacement) return replacement.error();
    const Result<void> filled = fill(
        [&](std::span<const std::byte> bytes) { return replacement->file().write_bytes(bytes); });
    return filled ? replacement->commit() : filled;
  }

 private:
  std::string path_;
};

}  // namespace

Result<std::shared_ptr<CheckpointStore>> checkpoint_file(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const fs::file_status status = fs::status(path, unknown);
  const bool is_stream = path == "/dev/stdout" || path == "/dev/stderr";
  if (is_stream || !fs::path(path).has_filename() ||
      (fs::exists(status) && !fs::is_regular_file(status)))
    return Error{
        "a checkpoint must be a regular file, and '" + path + "' is not", {}, Fault::usage};
  if (const auto trial = platform::Replacement::begin(path); !trial) return trial.error();
  return std::shared_ptr<CheckpointStore>(std::make_shared<CheckpointFile>(path));
}

}  // namespace gamesolve
