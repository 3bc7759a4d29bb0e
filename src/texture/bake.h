// A table into textures.
//
//     const Request request{.given = {{"beta_n", 0.3}}};
//     const TableDescription table = describeTable(findModel("hair.azimuthal"), request, {}, ImageFormat::exr);
//     OutputFiles files;
//     bake(*makeDevice({}, table.coreSeconds()), table, files, "n.exr");
//     files.commit();
#pragma once

#include "texture/description.h"

namespace kerato {

struct BakedFile {
    std::filesystem::path path;
    TableDescription description;
};

/// Writes one texture, or one for each output if they are RGB or more than four: n.tt.exr for n.exr. Each has its
/// description beside it. All but a PNG stream to disk a strip at a time, so memory does not grow with their size.
std::vector<BakedFile> bake(Device& device, const TableDescription& table, OutputFiles& files,
                            const std::filesystem::path& path, Compression compression = Compression::none,
                            const Progress& progress = {});

}  // namespace kerato
