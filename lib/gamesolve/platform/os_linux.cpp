#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <string>

#include "gamesolve/platform/os.hpp"
#include "gamesolve/platform/terminal_guard.hpp"

namespace gamesolve::platform::os {
namespace {

void* map(std::size_t bytes, int protection, int flags, int descriptor) {
  void* start = mmap(nullptr, bytes, protection, MAP_PRIVATE | flags, descriptor, 0);
  return start == MAP_FAILED ? nullptr : start;
}

bool wait_for(int descriptor, short event, int milliseconds) {
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

std::string path_of(int descriptor) {
  return "/proc/self/fd/" + std::to_string(descriptor);
}

rlim_t soft_limit(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

rlim_t address_space_limit() {
  return std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA));
}

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void stop_handling(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
}

}  // namespace

void* map_zeros(std::size_t bytes) {
  return map(bytes, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | MAP_NORESERVE, -1);
}

void* map_file(int descriptor, std::size_t bytes) {
  return map(bytes, PROT_READ, 0, descriptor);
}

void unmap(const void* start, std::size_t bytes) {
  munmap(const_cast<void*>(start), bytes);
}

void prefer_huge_pages(void* start, std::size_t bytes) {
  madvise(start, bytes, MADV_HUGEPAGE);
}

void discard(void* start, std::size_t bytes) {
  madvise(start, bytes, MADV_DONTNEED);
}

std::size_t memory_limit() {
  const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min<std::size_t>(installed, address_space_limit());
}

int thread_limit() {
  constexpr rlim_t usual_stack = 8 << 20;
  const rlim_t stack = soft_limit(RLIMIT_STACK);
  const rlim_t each = stack == RLIM_INFINITY ? usual_stack : std::max(stack, usual_stack);
  return static_cast<int>(std::min<rlim_t>(address_space_limit() / 4 / each, 1 << 20));
}

void fit_allocator_to_limits() {
#if defined(M_ARENA_MAX)
  // glibc gives each thread an arena, which reserves 64 MiB, and twice that while it is made.
  const rlim_t space = soft_limit(RLIMIT_AS);
  if (space == RLIM_INFINITY) return;
  mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(space >> 30, 1, 1024)));
#endif
}

int core_limit() {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  return known ? CPU_COUNT(&allowed) : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
}

int open(const std::string& path, Access access) {
  const int writing = O_WRONLY | O_CREAT | (access == Access::append ? O_APPEND : O_EXCL);
  return ::open(path.c_str(), (access == Access::read ? O_RDONLY : writing) | O_CLOEXEC, 0666);
}

int open_unnamed(const std::filesystem::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  // Without /proc it could never be given a name.
  if (descriptor < 0 || access(path_of(descriptor).c_str(), F_OK) == 0) return descriptor;
  close(descriptor);
  return -1;
}

bool give_name(int descriptor, const std::filesystem::path& path) {
  const std::string self = path_of(descriptor);
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void close(int descriptor) {
  ::close(descriptor);
}

bool may_write(const std::filesystem::path& path) {
  return access(path.c_str(), W_OK) == 0;
}

bool wait_to_read(int descriptor, int milliseconds) {
  return wait_for(descriptor, POLLIN, milliseconds);
}

void wait_to_write(int descriptor) {
  wait_for(descriptor, POLLOUT, -1);
}

std::ptrdiff_t read(int descriptor, std::span<char> into) {
  return ::read(descriptor, into.data(), into.size());
}

std::ptrdiff_t read_at(int descriptor, std::uint64_t offset, std::span<std::byte> into) {
  return pread(descriptor, into.data(), into.size(), static_cast<off_t>(offset));
}

std::ptrdiff_t write(int descriptor, std::string_view bytes) {
  return ::write(descriptor, bytes.data(), bytes.size());
}

bool sync(int descriptor) {
  return fsync(descriptor) == 0 || errno == EINVAL;
}

bool sync_folder(const std::filesystem::path& folder) {
  // A folder may allow writing but not reading.
  const int descriptor = open(folder, Access::read);
  if (descriptor < 0) return true;
  const bool synced = sync(descriptor);
  const int reason = errno;
  close(descriptor);
  errno = reason;
  return synced;
}

bool truncate(int descriptor, std::uint64_t size) {
  return ftruncate(descriptor, static_cast<off_t>(size)) == 0;
}

void copy_ownership(int descriptor, const std::filesystem::path& model) {
  struct stat status {};
  if (stat(model.c_str(), &status) != 0) return;
  // Only root may give a file away, but a member of its group may keep that.
  if (fchown(descriptor, status.st_uid, status.st_gid) != 0) {
    [[maybe_unused]] const int kept = fchown(descriptor, static_cast<uid_t>(-1), status.st_gid);
  }
  fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

bool is_same_file(int descriptor, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::optional<std::uint64_t> regular_size(int descriptor) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

bool try_lock(int descriptor) {
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool is_terminal(int descriptor) {
  return isatty(descriptor) != 0;
}

std::optional<Size> terminal_size(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return Size{size.ws_col, size.ws_row};
}

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  if (!is_ignored(SIGINT)) sigaction(SIGINT, &action, nullptr);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
}

void die_of_interrupt(bool whole_job) {
  if (is_ignored(SIGINT)) return;
  stop_handling(SIGINT);
  if (whole_job && tcgetpgrp(STDIN_FILENO) == getpgrp()) kill(0, SIGINT);
  std::raise(SIGINT);
}

void handle_termination(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  for (const int signal : {SIGTERM, SIGHUP}) {
    if (!is_ignored(signal)) sigaction(signal, &action, nullptr);
  }
}

void die_of(int signal) {
  stop_handling(signal);
  std::raise(signal);
}

int process_id() {
  return getpid();
}

std::filesystem::path program_path() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): unlike /proc/self/exe, this works in a bare chroot
  const auto* path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  return path != nullptr ? path : "";
}

bool same_owner(const std::filesystem::path& one, const std::filesystem::path& other) {
  struct stat first {};
  struct stat second {};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 &&
         first.st_uid == second.st_uid;
}

void replace_process(const std::filesystem::path& program, char* const* argv) {
  execv(program.c_str(), argv);
}

}  // namespace gamesolve::platform::os

namespace gamesolve::platform {
namespace {

constexpr std::array caught = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                               SIGUSR1, SIGUSR2, SIGPIPE, SIGXCPU, SIGABRT,
                               SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGTSTP};

// A handler can reach only globals.
termios found_modes;
std::array<char, 512> farewell;
std::atomic<std::size_t> farewell_size = 0;
std::atomic<bool> asked_to_suspend = false;
std::array<struct sigaction, caught.size()> earlier_actions;

void on_signal(int number) {
  if (number == SIGTSTP) {
    asked_to_suspend = true;
    return;
  }
  const int earlier_errno = errno;
  [[maybe_unused]] const auto written = write(STDOUT_FILENO, farewell.data(), farewell_size);
  tcsetattr(STDIN_FILENO, TCSANOW, &found_modes);
  std::signal(number, SIG_DFL);
  std::raise(number);
  errno = earlier_errno;
}

}  // namespace

TerminalGuard::TerminalGuard() {
  tcgetattr(STDIN_FILENO, &found_modes);
  struct sigaction action {};
  action.sa_handler = on_signal;
  for (std::size_t i = 0; i < caught.size(); ++i) {
    sigaction(caught[i], nullptr, &earlier_actions[i]);
    if (earlier_actions[i].sa_handler != SIG_IGN) sigaction(caught[i], &action, nullptr);
  }
}

TerminalGuard::~TerminalGuard() {
  for (std::size_t i = 0; i < caught.size(); ++i)
    sigaction(caught[i], &earlier_actions[i], nullptr);
  farewell_size = 0;
}

void TerminalGuard::set_farewell(std::string_view bytes) const {
  farewell_size = bytes.copy(farewell.data(), farewell.size());
}

bool TerminalGuard::suspension_requested() const {
  return asked_to_suspend;
}

void TerminalGuard::suspend() const {
  struct sigaction stop {};
  struct sigaction ours {};
  stop.sa_handler = SIG_DFL;
  sigaction(SIGTSTP, &stop, &ours);
  // Ctrl-Z stops the whole job, as the terminal would have; a signal stops only its target.
  kill(asked_to_suspend.exchange(false) ? getpid() : 0, SIGTSTP);
  sigaction(SIGTSTP, &ours, nullptr);
}

}  // namespace gamesolve::platform
