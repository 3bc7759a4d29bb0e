#include "io/output_files.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <random>

namespace kerato {
namespace {

namespace fs = std::filesystem;

// NOLINTNEXTLINE(*-non-const-global-variables): a signal handler can reach nothing else
std::array<std::atomic<const char*>, 256> temporaries;

void replaceTemporary(const char* from, const char* to) {
    for (auto& slot : temporaries)
        if (const char* expected = from; slot.compare_exchange_strong(expected, to)) return;
}

}  // namespace

std::runtime_error cannotWrite(const fs::path& path) {
    return std::runtime_error(
        fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno)));
}

OutputFiles::~OutputFiles() {
    for (Pending& file : files_) {
        if (file.temporary.empty()) continue;
        file.blocks.close();
        std::error_code ignored;
        fs::remove(file.temporary, ignored);
        replaceTemporary(file.temporary.c_str(), nullptr);
    }
    std::error_code isInUse;
    for (const fs::path& folder : newFolders_) fs::remove(folder, isInUse);
}

void OutputFiles::makeFolder(const fs::path& folder) {
    std::error_code error;
    for (fs::path missing = folder; missing.has_relative_path() && !fs::exists(fs::symlink_status(missing, error));
         missing = missing.parent_path())
        newFolders_.push_back(missing);
    fs::create_directories(folder, error);
    if (error) throw std::runtime_error(fmt::format("cannot write {}: {}", folder.string(), error.message()));
}

std::ostream& OutputFiles::open(const fs::path& path) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    Pending& file = files_.emplace_back();
    file.path = file.destination = path;
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        file.blocks.open(path, std::ios::out | std::ios::binary);
    } else {
        if (fs::exists(old)) {
            // A rename would replace a read-only file, and a link instead of the file behind it.
            if (!std::ofstream(path, std::ios::app)) throw cannotWrite(path);
            file.destination = fs::canonical(path);
        }
        file.temporary =
            (file.destination.parent_path() / fmt::format(".kerato-{:08x}.tmp", std::random_device()())).string();
        replaceTemporary(nullptr, file.temporary.c_str());
        file.blocks.open(file.temporary, std::ios::out | std::ios::binary);
        if (file.blocks.is_open() && fs::exists(old)) fs::permissions(file.temporary, old.permissions(), ignored);
    }
    if (!file.blocks.is_open()) throw cannotWrite(path);
    return file.stream;
}

void OutputFiles::write(const fs::path& path, std::string_view contents) {
    open(path) << contents;
    close(files_.back());
}

void OutputFiles::close(Pending& file) {
    if ((file.blocks.is_open() && file.blocks.close() == nullptr) || !file.stream) throw cannotWrite(file.path);
}

std::vector<fs::path> OutputFiles::commit() {
    for (Pending& file : files_) close(file);
    std::vector<fs::path> paths;
    for (const Pending& file : files_) {
        std::error_code error;
        if (!file.temporary.empty()) fs::rename(file.temporary, file.destination, error);
        if (error) throw cannotWrite(file.path);
        paths.push_back(file.path);
    }
    return paths;
}

void removeTemporaryFiles() noexcept {
    for (auto& slot : temporaries)
        if (const char* path = slot.load()) (void)std::remove(path);
}

}  // namespace kerato
