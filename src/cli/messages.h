// What goes to standard error.
#pragma once

#include <fmt/format.h>

#include <chrono>

#include "model/model.h"

namespace kerato::cli {

/// One line, whatever characters a user's text brings into it.
void tellLine(std::string message);

template <class... Arguments>
void tell(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    tellLine(fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// Shows on a terminal once the work has taken a second, and is wiped when it ends.
class ProgressBar {
  public:
    explicit ProgressBar(std::string label) : label_(std::move(label)) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(double fraction);

    operator Progress() {
        return [this](double fraction) { show(fraction); };
    }

  private:
    std::string label_;
    std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    bool isShown_ = false;
};

}  // namespace kerato::cli
