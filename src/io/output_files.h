// Files that appear whole or not at all.
#pragma once

#include <filesystem>
#include <fstream>
#include <list>
#include <string_view>
#include <vector>

namespace kerato {

/// Each file is written under a temporary name beside its own. commit() renames them once all are complete, and
/// without it they are removed, so a job that fails leaves the old files as they were.
class OutputFiles {
  public:
    OutputFiles() = default;
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    /// Makes the folder if it is missing. One that it made goes again if nothing is committed.
    void makeFolder(const std::filesystem::path& folder);

    /// Throws at once if the path cannot be written, so call it before the work.
    std::ostream& open(const std::filesystem::path& path);

    void write(const std::filesystem::path& path, std::string_view contents);

    /// Returns the paths, in the order opened.
    std::vector<std::filesystem::path> commit();

  private:
    /// Gives the system whole, aligned blocks. A plain filebuf makes a call for each piece of a kilobyte or more.
    class BlockFile final : public std::filebuf {
      public:
        BlockFile() { pubsetbuf(block_.data(), std::ssize(block_)); }
        ~BlockFile() override { close(); }

      private:
        std::streamsize xsputn(const char* text, std::streamsize count) override {
            return std::streambuf::xsputn(text, count);  // NOLINT(bugprone-parent-virtual-call)
        }

        std::vector<char> block_ = std::vector<char>(1 << 18);
    };

    struct Pending {
        std::filesystem::path path, destination;
        std::string temporary;  ///< empty for a device or pipe, which is written in place
        BlockFile blocks;
        std::ostream stream{&blocks};
    };

    static void close(Pending& file);

    std::list<Pending> files_;
    std::vector<std::filesystem::path> newFolders_;  ///< the deepest first
};

/// Removes every temporary file. It is safe to call from a signal handler.
void removeTemporaryFiles() noexcept;

/// A failure to write this file, with the system's reason.
std::runtime_error cannotWrite(const std::filesystem::path& path);

}  // namespace kerato
