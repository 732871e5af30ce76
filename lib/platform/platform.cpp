#include "gamesolve/platform/platform.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <utility>

#include "gamesolve/platform/files.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::platform {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::atomic<bool> interrupt_seen{false};
std::atomic<long> interrupt_milliseconds{0};

void on_interrupt(int /*signal*/) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const long now = time.tv_sec * 1000 + time.tv_nsec / 1000000;
  // One Ctrl-C may arrive twice, from the terminal and from a parent that passes it on.
  if (!interrupt_seen) interrupt_milliseconds = now;
  if (interrupt_seen.exchange(true) && now - interrupt_milliseconds > 1000) _exit(130);
}

Error failure(std::string_view action, const std::string& name, int code = errno) {
  return {
      "cannot " + std::string(action) + ' ' + name + ": " + std::strerror(code), {}, Fault::system};
}

std::string draft_name(const std::filesystem::path& target) {
  static std::atomic<int> count{0};
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  return target.parent_path() / (".gamesolve-" + std::to_string(getpid()) + '-' +
                                 std::to_string(time.tv_nsec + count++) + ".tmp");
}

std::string path_of_descriptor(int descriptor) {
  return "/proc/self/fd/" + std::to_string(descriptor);
}

}  // namespace

Pages::Pages(std::size_t bytes) {
  const std::size_t padded = bytes + huge_page;
  void* mapping = mmap(nullptr, padded, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) return;
  mapping_ = mapping;
  mapped_ = padded;
  const std::size_t to_boundary = -reinterpret_cast<std::uintptr_t>(mapping) % huge_page;
  data_ = static_cast<std::byte*>(mapping) + to_boundary;
  size_ = bytes;
}

Pages::Pages(Pages&& other) noexcept {
  *this = std::move(other);
}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(mapping_, other.mapping_);
  std::swap(mapped_, other.mapped_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Pages::~Pages() {
  if (mapping_ != nullptr) munmap(mapping_, mapped_);
}

void Pages::prefer_huge_pages(std::size_t offset) const {
  if (offset < size_) madvise(data_ + offset, size_ - offset, MADV_HUGEPAGE);
}

std::size_t usable_memory() {
  auto least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::size_t>(least, limit.rlim_cur);
  }
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    std::size_t limit = 0;
    if (std::ifstream(path) >> limit) least = std::min(least, limit);
  }
  return least;
}

int usable_cores() {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  return std::max(1, known ? CPU_COUNT(&allowed) : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)));
}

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
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

Result<File> File::open_with(const std::string& path, int flags, std::string_view action) {
  if (path.find('\0') != std::string::npos) return failure(action, path, ENOENT);
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) return failure(action, path);
  return File(descriptor, path);
}

Result<File> File::open(const std::string& path) {
  return open_with(path, O_RDONLY, "read");
}

Result<File> File::append_to(const std::string& path) {
  return open_with(path, O_WRONLY | O_CREAT | O_APPEND, "write");
}

File File::standard_input() {
  return {STDIN_FILENO, "standard input"};
}

File File::standard_output() {
  return {STDOUT_FILENO, "standard output"};
}

File File::standard_error() {
  return {STDERR_FILENO, "standard error"};
}

bool File::ready(int milliseconds) const {
  pollfd request{descriptor_, POLLIN, 0};
  return poll(&request, 1, milliseconds) > 0;
}

Result<std::size_t> File::read(std::span<char> into) const {
  // The signal may go to another thread, so waiting is done in short spells.
  while (!interrupt_seen) {
    if (!ready(100)) continue;
    const ssize_t count = ::read(descriptor_, into.data(), into.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) return failure("read", name_);
  }
  return std::size_t{0};
}

Result<void> File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      return failure("write", name_);
    }
  }
  return {};
}

Result<void> File::sync() const {
  if (fsync(descriptor_) != 0 && errno != EINVAL) return failure("write", name_);
  return {};
}

Result<void> File::truncate(std::uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) return failure("write", name_);
  return {};
}

std::optional<std::uint64_t> File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

bool File::try_lock() const {
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool File::is_terminal() const {
  return isatty(descriptor_) != 0;
}

Replacement::Replacement(File file, std::string target, std::string draft)
    : file_(std::move(file)), target_(std::move(target)), draft_(std::move(draft)) {}

Replacement::Replacement(Replacement&& other) noexcept
    : Replacement(std::move(other.file_), std::move(other.target_),
                  std::exchange(other.draft_, {})) {}

Replacement::~Replacement() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

Result<Replacement> Replacement::begin(const std::string& path) {
  struct stat earlier {};
  const bool exists = stat(path.c_str(), &earlier) == 0;
  if (exists && (!S_ISREG(earlier.st_mode) || path == "/dev/stdout" || path == "/dev/stderr")) {
    Result<File> device = File::append_to(path);
    if (!device) return device.error();
    return Replacement(*std::move(device), "", "");
  }
  if (exists && access(path.c_str(), W_OK) != 0) return failure("write", path);

  // A link stays a link: what it points to is replaced.
  std::error_code problem;
  std::filesystem::path target = std::filesystem::absolute(path, problem);
  if (exists) target = std::filesystem::canonical(target, problem);
  if (problem) return failure("write", path, problem.value());

  // A file without a name leaves nothing behind if we are killed. Not every system has them.
  std::string draft;
  File file(::open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666), path);
  if (access(path_of_descriptor(file.descriptor_).c_str(), F_OK) != 0) {
    draft = draft_name(target);
    const int named = ::open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (named < 0) return failure("write", path);
    file = File(named, path);
  }
  if (exists) fchmod(file.descriptor_, earlier.st_mode & 0777);
  return Replacement(std::move(file), target, draft);
}

Result<void> Replacement::commit(bool wait_for_disk) {
  if (target_.empty()) return {};
  if (Result<void> synced = wait_for_disk ? file_.sync() : Result<void>{}; !synced) return synced;
  if (draft_.empty()) {
    const std::string draft = draft_name(target_);
    const std::string self = path_of_descriptor(file_.descriptor_);
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      return failure("write", file_.name_);
    }
    draft_ = draft;
  }
  if (rename(draft_.c_str(), target_.c_str()) != 0) return failure("write", file_.name_);
  draft_.clear();
  target_.clear();
  return {};
}

Result<MappedFile> MappedFile::open(const std::string& path) {
  const Result<File> file = File::open(path);
  if (!file) return file.error();
  const std::optional<std::uint64_t> size = file->size();
  if (!size) return Error{"cannot read " + path + ": not a regular file", {}, Fault::system};
  if (*size == 0) return MappedFile(std::span<const std::byte>{});
  void* mapping = mmap(nullptr, *size, PROT_READ, MAP_PRIVATE, file->descriptor_, 0);
  if (mapping == MAP_FAILED) return failure("read", path);
  return MappedFile({static_cast<const std::byte*>(mapping), *size});
}

MappedFile::MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

std::optional<std::string> cache_directory() {
  if (const auto cache = environment("XDG_CACHE_HOME")) return *cache + "/gamesolve";
  if (const auto home = environment("HOME")) return *home + "/.cache/gamesolve";
  return std::nullopt;
}

void handle_signals() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::atomic<bool>& interrupted() {
  return interrupt_seen;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

Size terminal_size() {
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    winsize size{};
    if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
      return {size.ws_col, size.ws_row};
    }
  }
  return {80, 24};
}

}  // namespace gamesolve::platform
