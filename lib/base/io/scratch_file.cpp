#include "base/io/scratch_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <thread>
#include <utility>

namespace diorama {
namespace {

struct Registry {
    std::shared_mutex alive; ///< Shared while a file is created; taken for good when the program is ending.
    std::mutex guard;
    std::set<std::string> paths;
};

/// Never destroyed: a signal may come while the program exits.
Registry& registry() {
    static auto* const instance = new Registry;
    return *instance;
}

int create_and_register(const std::string& path) {
    const std::shared_lock alive(registry().alive);
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor >= 0) {
        const std::lock_guard lock(registry().guard);
        registry().paths.insert(path);
    }
    return descriptor;
}

void forget(const std::string& path) {
    const std::lock_guard lock(registry().guard);
    registry().paths.erase(path);
}

} // namespace

ScratchFile::~ScratchFile() {
    if (path_.empty()) return;
    unlink(path_.c_str());
    forget(path_);
}

int ScratchFile::create_beside(const std::string& path) {
    static std::atomic<unsigned> serial = 0;
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    for (bool folder_made = folder.empty();;) {
        const std::string candidate = folder / fmt::format(".diorama-{}-{}.tmp", getpid(), serial++);
        if (const int descriptor = create_and_register(candidate); descriptor >= 0) {
            path_ = candidate;
            return descriptor;
        }
        if (errno == ENOENT && !folder_made) {
            std::filesystem::create_directories(folder);
            folder_made = true;
        } else if (errno != EEXIST) {
            throw std::system_error(errno, std::generic_category());
        }
    }
}

bool ScratchFile::rename_to(const std::string& path) {
    const std::shared_lock alive(registry().alive);
    if (rename(path_.c_str(), path.c_str()) != 0) return false;
    forget(std::exchange(path_, {}));
    return true;
}

bool ScratchFile::swap_with(const std::string& path) {
#ifdef RENAME_EXCHANGE
    // The old file then has the scratch name, and goes as any scratch file does.
    if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, path.c_str(), RENAME_EXCHANGE) == 0) return true;
#endif
    return rename_to(path);
}

void remove_scratch_files_on_signals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t fatal;
    sigemptyset(&fatal);
    for (const int signal_number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(signal_number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaddset(&fatal, signal_number); // as under nohup
    }
    // A thread of its own may take locks, which a handler may not.
    pthread_sigmask(SIG_BLOCK, &fatal, nullptr);
    std::thread([fatal] {
        int signal_number = 0;
        if (sigwait(&fatal, &signal_number) == 0) end_by_signal(signal_number);
    }).detach();
}

void end_by_signal(int signal_number) {
    registry().alive.lock();
    registry().guard.lock();
    for (const std::string& path : registry().paths) unlink(path.c_str());
    std::signal(signal_number, SIG_DFL);
    sigset_t all;
    sigfillset(&all);
    std::raise(signal_number);
    pthread_sigmask(SIG_UNBLOCK, &all, nullptr);
    _exit(128 + signal_number);
}

} // namespace diorama
