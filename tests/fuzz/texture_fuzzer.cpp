// Any bytes are either refused with an InputError, or are an image whose texels lie within them.
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "image/formats.h"
#include "model/error.h"

#ifndef KERATO_READER
#define KERATO_READER ktx2Reader
#endif

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::istringstream stream({reinterpret_cast<const char*>(data), size});
    try {
        const auto reader = kerato::KERATO_READER(stream, "the file");
        const std::size_t values = reader->texels().size();
        if (values == 0 || values != reader->header().values() || values > size) std::abort();
    } catch (const kerato::InputError& error) {
        if (*error.what() == '\0') std::abort();
    }
    return 0;
}
