// A model on a grid, into textures.
//
//     const Bake bake(findModel("hair.azimuthal"), {.given = {{"beta_n", 0.3}}}, {}, "n.exr");
//     bake.run(*makeDevice({}, bake.coreSeconds()));
#pragma once

#include <filesystem>

#include "model/resolve.h"
#include "texture/exr.h"
#include "texture/strip.h"

namespace kerato {

struct BakeOptions {
    std::vector<std::string> outputs{};  ///< with none, all but `total`
    TexelType type = TexelType::half;
    Compression compression = Compression::none;
    std::size_t atlasColumns = 1;
    double tolerance = defaultTolerance;
};

class Bake {
  public:
    /// Checks everything that can be checked without touching a file or a device.
    Bake(const Model& model, const Request& request, const BakeOptions& options, const std::filesystem::path& path);

    struct Texture {
        std::filesystem::path path;
        TableDescription description;
    };

    /// One texture, or one for each output if they are RGB or more than four: n.tt.exr for n.exr.
    const std::vector<Texture>& textures() const { return textures_; }

    /// About what run() computes for on one core.
    double coreSeconds() const;

    /// Streams the table to disk a strip at a time, so memory does not grow with its size.
    void run(Device& device, const Progress& progress = {}) const;

  private:
    void checkDiskSpace() const;
    void fill(StripBuffer& buffer, const Box& box, Device& device) const;

    Model model_;
    BakeOptions options_;
    Samples samples_;
    std::vector<Texture> textures_;
};

}  // namespace kerato
