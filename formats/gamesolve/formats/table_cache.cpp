#include "gamesolve/formats/table_cache.hpp"

#include <array>
#include <filesystem>
#include <utility>

#include "gamesolve/platform/files.hpp"

namespace gamesolve {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".table";

Error failure(std::string_view action, const fs::path& path, const std::error_code& cause) {
  return {"cannot " + std::string(action) + ' ' + path.string() + ": " + cause.message(),
          {},
          Fault::system};
}

// No file stays open or mapped, so one that changes under us can only fail a checksum.
class TableFolder final : public TableStore {
 public:
  explicit TableFolder(std::string folder) : folder_(std::move(folder)), prefix_(folder_ / "") {}

  Result<std::vector<Item>> list() const override {
    std::vector<Item> items;
    std::error_code problem;
    fs::directory_iterator entry(folder_, problem);
    if (problem == std::errc::no_such_file_or_directory) return items;
    for (; !problem && entry != fs::directory_iterator(); entry.increment(problem)) {
      std::error_code gone;
      const std::uintmax_t bytes = entry->file_size(gone);
      if (gone || entry->path().extension() != extension) continue;
      items.push_back({entry->path().stem().string(), bytes});
    }
    if (problem) return failure("list", folder_, problem);
    return items;
  }

  bool read(const std::string& name, std::uint64_t offset,
            std::span<std::byte> into) const override {
    // Without a std::filesystem::path, whose parsing would show in a search's time.
    const Result<platform::File> file = platform::File::open(prefix_ + name + extension.data());
    if (!file) return false;
    const Result<std::size_t> filled = file->read_at(offset, into);
    return filled && *filled == into.size();
  }

  Result<void> write(const std::string& name, std::span<const std::byte> head,
                     std::span<const std::byte> body) override {
    return write_parts(name, std::array{head, body});
  }

  Result<void> write_parts(const std::string& name,
                           std::span<const std::span<const std::byte>> parts) override {
    std::error_code problem;
    fs::create_directories(folder_, problem);
    if (problem) return failure("make", folder_, problem);
    auto replacement = platform::Replacement::begin(path_of(name).string());
    if (!replacement) return replacement.error();
    for (const std::span<const std::byte> part : parts) {
      if (auto written = replacement->file().write_bytes(part); !written) return written;
    }
    // Waiting for the disk could outlast a time limit, and a table that a crash spoils is rebuilt.
    return replacement->commit(false);
  }

  Result<void> remove(const std::string& name) override {
    std::error_code problem;
    fs::remove(path_of(name), problem);
    if (problem) return failure("remove", path_of(name), problem);
    return {};
  }

 private:
  fs::path path_of(const std::string& name) const { return stored_path(folder_, name); }

  fs::path folder_;
  std::string prefix_;
};

}  // namespace

std::string stored_path(const std::string& folder, const std::string& name) {
  return fs::path(folder) / (name + extension.data());
}

std::shared_ptr<TableStore> table_store_in(std::string folder) {
  return std::make_shared<TableFolder>(std::move(folder));
}

std::shared_ptr<TableStore> default_table_store() {
  std::optional<std::string> folder = platform::cache_directory();
  return folder ? table_store_in(std::move(*folder)) : nullptr;
}

}  // namespace gamesolve
