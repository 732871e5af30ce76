#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gamesolve/core/grid.hpp"

// All that gamesolve asks of the operating system. A port writes these, and TerminalGuard, in a
// twin of os_linux.cpp. A call that fails gives false, null or -1, and leaves its reason in errno.
namespace gamesolve::platform::os {

/// Zeroed memory that costs nothing until it is touched.
void* map_zeros(std::size_t bytes);
void* map_file(int descriptor, std::size_t bytes);
void unmap(const void* start, std::size_t bytes);
void prefer_huge_pages(void* start, std::size_t bytes);
/// Makes mapped zeros of it again.
void discard(void* start, std::size_t bytes);

/// What the machine has and the process may use, leaving containers aside.
std::size_t memory_limit();
int core_limit();
/// How many threads' stacks fit well into the address space that the process may use.
int thread_limit();
/// Keeps the allocator from reserving address space that a limit on it cannot spare.
void fit_allocator_to_limits();

constexpr int standard_input = 0;
constexpr int standard_output = 1;
constexpr int standard_error = 2;

enum class Access { read, append, create_new };
int open(const std::string& path, Access access);
/// A file that vanishes unless it is given a name. A system without them may always fail.
int open_unnamed(const std::filesystem::path& folder);
bool give_name(int descriptor, const std::filesystem::path& path);
void close(int descriptor);
bool may_write(const std::filesystem::path& path);

bool wait_to_read(int descriptor, int milliseconds);
void wait_to_write(int descriptor);
std::ptrdiff_t read(int descriptor, std::span<char> into);
std::ptrdiff_t read_at(int descriptor, std::uint64_t offset, std::span<std::byte> into);
std::ptrdiff_t write(int descriptor, std::string_view bytes);
bool sync(int descriptor);
/// Waits until the folder's list of names is on the disk. True where the system cannot tell.
bool sync_folder(const std::filesystem::path& folder);
bool truncate(int descriptor, std::uint64_t size);
/// Gives a file the owner, group and permissions of `model`, as far as this process may.
void copy_ownership(int descriptor, const std::filesystem::path& model);
bool is_same_file(int descriptor, const std::filesystem::path& path);
std::optional<std::uint64_t> regular_size(int descriptor);
/// False only if another process has the lock.
bool try_lock(int descriptor);
bool is_terminal(int descriptor);
std::optional<Size> terminal_size(int descriptor);

/// An ignored interrupt stays ignored. Also makes a closed pipe end the process, and a file past
/// its size limit a failed write.
void handle_interrupts(void (*handler)(int));
/// Ends the process as an unhandled interrupt does, and with `whole_job` the rest of the terminal's
/// job too. Returns if interrupts are ignored. A signal handler may call it.
void die_of_interrupt(bool whole_job);
/// For the signals by which a scheduler or a lost terminal ends a job, unless they are ignored.
void handle_termination(void (*handler)(int));
/// Ends the process as that signal does when it is not handled.
void die_of(int signal);
int process_id();
/// The path by which this program was started.
std::filesystem::path program_path();
bool same_owner(const std::filesystem::path& one, const std::filesystem::path& other);
/// Returns only if it fails.
void replace_process(const std::filesystem::path& program, char* const* argv);

}  // namespace gamesolve::platform::os
