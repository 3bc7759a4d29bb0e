#include "cli/messages.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace kerato::cli {

void tellLine(std::string message) {
    std::replace_if(message.begin(), message.end(), [](unsigned char c) { return c < ' '; }, ' ');
    std::cerr << "kerato: " << message << '\n';
}

ProgressBar::~ProgressBar() {
    if (isShown_) std::cerr << "\r\033[K";
}

void ProgressBar::show(double fraction) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_ || isatty(STDERR_FILENO) == 0) return;
    next_ = now + std::chrono::milliseconds(100);
    isShown_ = true;
    constexpr std::size_t width = 30;
    std::cerr << fmt::format("\r{} [{:<{}}] {:3.0f}%", label_,
                             std::string(static_cast<std::size_t>(fraction * width), '#'), width, 100 * fraction);
}

}  // namespace kerato::cli
