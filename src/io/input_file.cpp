#include "io/input_file.h"

#include <cerrno>

#include "model/error.h"
#include "model/text.h"

namespace kerato {

std::ifstream openInput(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    stream.peek();  // A folder opens, and fails only here.
    if (!stream.is_open() || stream.bad())
        throw InputError("cannot read {}: {}", path.string(), std::generic_category().message(errno));
    stream.clear();
    return stream;
}

std::string readSmallFile(const std::filesystem::path& path) {
    constexpr std::size_t limit = 1 << 20;
    std::ifstream stream = openInput(path);
    std::string text(limit + 1, '\0');
    stream.read(text.data(), std::ssize(text));
    text.resize(stream.gcount());
    if (text.size() > limit) throw InputError("{} is longer than the limit of {} bytes", path.string(), limit);
    return text;
}

std::string extensionOf(const std::filesystem::path& path) {
    return lowerCase(path.extension().string());
}

}  // namespace kerato
