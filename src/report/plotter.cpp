#include "report/plotter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <future>
#include <random>
#include <sstream>

#include "report/gnuplot_script.h"

namespace kerato {
namespace {

namespace fs = std::filesystem;

class ScratchFolder {
  public:
    ScratchFolder()
        : path_(fs::temp_directory_path() /
                fmt::format("kerato-{:08x}{:08x}", std::random_device()(), std::random_device()())) {
        fs::create_directory(path_);
        fs::permissions(path_, fs::perms::owner_all);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    const fs::path& path() const { return path_; }

    std::string read(const std::string& name) const {
        std::ostringstream contents;
        contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
        return contents.str();
    }

  private:
    fs::path path_;
};

std::string shellWord(const std::string& text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
    return word + "'";
}

/// The script goes by file, because writing to a pipe whose reader never started would kill this process.
void runGnuplot(const fs::path& scriptPath, const std::string& script) {
    std::ofstream(scriptPath, std::ios::binary) << script;
    const std::string command = "gnuplot --default-settings " + shellWord(scriptPath.string()) + " 2>&1 </dev/null";
    std::FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) throw std::runtime_error("cannot start gnuplot");
    std::string lastLine;
    for (std::array<char, 512> line{}; std::fgets(line.data(), line.size(), pipe) != nullptr;)
        if (line[0] != '\n') lastLine = line.data();
    if (pclose(pipe) != 0)
        throw std::runtime_error("the plots need gnuplot 5.4 or later with its cairo terminals, which failed: " +
                                 lastLine.substr(0, lastLine.find('\n')));
}

}  // namespace

std::vector<Picture> plot(const std::vector<Figure>& figures, int processes) {
    const ScratchFolder folder;

    // Starting gnuplot and its fonts costs as much as a figure does, so each process draws several: whichever has the
    // fewest panels so far takes the next.
    std::vector<std::pair<std::size_t, std::string>> scripts(std::min<std::size_t>(processes, figures.size()));
    for (const Figure& figure : figures) {
        auto& [panels, script] = *std::min_element(scripts.begin(), scripts.end());
        panels += figure.panels.size();
        script += gnuplotScript(figure, folder.path());
    }
    std::vector<std::future<void>> runs;
    for (const auto& [panels, script] : scripts)
        runs.push_back(std::async(std::launch::async, runGnuplot, folder.path() / fmt::format("{}.gp", runs.size()),
                                  std::cref(script)));
    for (std::future<void>& run : runs) run.get();

    std::vector<Picture> pictures;
    for (const Figure& figure : figures) {
        pictures.push_back({folder.read(figure.name + ".png"), folder.read(figure.name + ".svg")});
        if (pictures.back().png.empty() || pictures.back().svg.find("</svg>") == std::string::npos)
            throw std::runtime_error(fmt::format("gnuplot did not draw the plot '{}'; is {} full?", figure.name,
                                                 folder.path().parent_path().string()));
    }
    return pictures;
}

}  // namespace kerato
