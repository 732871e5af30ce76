#include "gamesolve/platform/files.hpp"

#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <utility>

#include "gamesolve/platform/os.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::platform {
namespace {

namespace fs = std::filesystem;

Error failure(std::string_view action, const std::string& name, int code = errno) {
  return {
      "cannot " + std::string(action) + ' ' + name + ": " + std::strerror(code), {}, Fault::system};
}

int open_path(const std::string& path, os::Access access) {
  if (path.find('\0') == std::string::npos) return os::open(path, access);
  errno = ENOENT;
  return -1;
}

std::string draft_name(const fs::path& target) {
  static std::atomic<int> count{0};
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return target.parent_path() / (".gamesolve-" + std::to_string(os::process_id()) + '-' +
                                 std::to_string(now + count++) + ".tmp");
}

/// The file that a path names, or would name once it is made: the last link may dangle.
fs::path end_of_links(const fs::path& path, std::error_code& problem) {
  constexpr int most_links = 40;
  fs::path end = fs::absolute(path, problem);
  std::error_code missing;
  for (int links = 0; !problem && links < most_links && fs::is_symlink(end, missing); ++links) {
    end = end.parent_path() / fs::read_symlink(end, problem);
  }
  return end;
}

}  // namespace

File::File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

File::File(File&& other) noexcept {
  *this = std::move(other);
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ > os::standard_error) os::close(descriptor_);
}

Result<File> File::open(const std::string& path) {
  const int descriptor = open_path(path, os::Access::read);
  if (descriptor < 0) return failure("read", path);
  return File(descriptor, path);
}

Result<File> File::append_to(const std::string& path) {
  const int descriptor = open_path(path, os::Access::append);
  if (descriptor < 0) return failure("write", path);
  return File(descriptor, path);
}

File File::standard_input() {
  return {os::standard_input, "standard input"};
}

File File::standard_output() {
  return {os::standard_output, "standard output"};
}

File File::standard_error() {
  return {os::standard_error, "standard error"};
}

bool File::ready(int milliseconds) const {
  return os::wait_to_read(descriptor_, milliseconds);
}

Result<std::size_t> File::read(std::span<char> into) const {
  // The signal may go to another thread, so waiting is done in short spells.
  while (!interrupted()) {
    if (!ready(100)) continue;
    const std::ptrdiff_t count = os::read(descriptor_, into);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) return failure("read", name_);
  }
  return std::size_t{0};
}

Result<std::size_t> File::read_at(std::uint64_t offset, std::span<std::byte> into) const {
  std::size_t filled = 0;
  while (filled < into.size()) {
    const std::ptrdiff_t count = os::read_at(descriptor_, offset + filled, into.subspan(filled));
    if (count == 0) break;
    if (count > 0) {
      filled += count;
    } else if (errno != EINTR) {
      return failure("read", name_);
    }
  }
  return filled;
}

Result<void> File::write_bytes(std::span<const std::byte> bytes) const {
  return write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

Result<void> File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const std::ptrdiff_t count = os::write(descriptor_, bytes);
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      os::wait_to_write(descriptor_);
    } else if (errno != EINTR) {
      return failure("write", name_);
    }
  }
  return {};
}

Result<void> File::sync() const {
  if (!os::sync(descriptor_)) return failure("write", name_);
  return {};
}

Result<void> File::truncate(std::uint64_t size) const {
  if (!os::truncate(descriptor_, size)) return failure("write", name_);
  return {};
}

std::optional<std::uint64_t> File::size() const {
  return os::regular_size(descriptor_);
}

bool File::try_lock() const {
  return os::try_lock(descriptor_);
}

bool File::is_terminal() const {
  return os::is_terminal(descriptor_);
}

Replacement::Replacement(File file, std::string target, std::string draft)
    : file_(std::move(file)), target_(std::move(target)), draft_(std::move(draft)) {}

Replacement::Replacement(Replacement&& other) noexcept
    : Replacement(std::move(other.file_), std::move(other.target_),
                  std::exchange(other.draft_, {})) {}

Replacement::~Replacement() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

Result<Replacement> Replacement::begin(const std::string& path) {
  std::error_code problem;
  const fs::file_status earlier = fs::status(path, problem);
  if (!fs::status_known(earlier)) return failure("write", path, problem.value());
  const bool exists = fs::exists(earlier);
  if (exists && (!fs::is_regular_file(earlier) || path == "/dev/stdout" || path == "/dev/stderr")) {
    Result<File> device = File::append_to(path);
    if (!device) return device.error();
    return Replacement(*std::move(device), "", "");
  }
  if (exists && !os::may_write(path)) return failure("write", path);

  // A link stays a link: what it points to is replaced.
  const fs::path target = end_of_links(path, problem);
  if (problem) return failure("write", path, problem.value());

  // A file without a name leaves nothing behind if we are killed. Not every system has them.
  std::string draft;
  int descriptor = os::open_unnamed(target.parent_path());
  if (descriptor < 0) {
    draft = draft_name(target);
    descriptor = os::open(draft, os::Access::create_new);
    if (descriptor < 0) return failure("write", path);
  }
  if (exists) os::copy_ownership(descriptor, target);
  return Replacement(File(descriptor, path), target, draft);
}

Result<void> Replacement::commit(bool wait_for_disk) {
  if (target_.empty()) return {};
  if (Result<void> synced = wait_for_disk ? file_.sync() : Result<void>{}; !synced) return synced;
  if (draft_.empty()) {
    const std::string draft = draft_name(target_);
    if (!os::give_name(file_.descriptor_, draft)) return failure("write", file_.name_);
    draft_ = draft;
  }
  std::error_code problem;
  fs::rename(draft_, target_, problem);
  if (problem) return failure("write", file_.name_, problem.value());
  draft_.clear();
  const fs::path folder = fs::path(std::exchange(target_, {})).parent_path();
  if (wait_for_disk && !os::sync_folder(folder)) return failure("write", file_.name_);
  return {};
}

Result<MappedFile> MappedFile::open(const std::string& path) {
  const Result<File> file = File::open(path);
  if (!file) return file.error();
  const std::optional<std::uint64_t> size = file->size();
  if (!size) return Error{"cannot read " + path + ": not a regular file", {}, Fault::system};
  if (*size == 0) return MappedFile(std::span<const std::byte>{});
  const void* mapping = os::map_file(file->descriptor_, *size);
  if (mapping == nullptr) return failure("read", path);
  return MappedFile({static_cast<const std::byte*>(mapping), *size});
}

MappedFile::MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) os::unmap(bytes_.data(), bytes_.size());
}

bool would_replace(const std::string& written, const std::string& read) {
  std::error_code problem;
  if (!fs::is_regular_file(written, problem)) return false;
  if (read == "-") return os::is_same_file(os::standard_input, written);
  return fs::equivalent(written, read, problem);
}

bool same_destination(const std::string& one, const std::string& other) {
  std::error_code problem;
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(end_of_links(path, problem), problem);
  };
  return resolved(one) == resolved(other) && !problem;
}

std::optional<std::string> cache_directory() {
  // The XDG specification calls a relative path invalid.
  const auto cache = environment("XDG_CACHE_HOME");
  if (cache && cache->starts_with('/')) return *cache + "/gamesolve";
  if (const auto home = environment("HOME")) return *home + "/.cache/gamesolve";
  return std::nullopt;
}

}  // namespace gamesolve::platform
