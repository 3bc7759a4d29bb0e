#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "report/tables.h"

namespace kerato::cli {

int runBake(const BakeArguments& arguments) {
    BakeOptions options = arguments.options;
    options.outputs = arguments.outputs;
    const Model model = loadModel(arguments.model);
    const Bake bake(model, arguments.requestFor(model), options, arguments.path);
    const auto device = makeDevice(arguments.device, bake.coreSeconds());
    bake.run(*device, ProgressBar("baking"));

    for (const auto& [path, description] : bake.textures()) {
        std::vector<std::string> channels;
        for (std::size_t c = 0; c < description.channelCount(); ++c) channels.push_back(description.channelMeaning(c));
        std::cout << fmt::format("{}: {} over {}; {} x {} {}, on the {}\n", path.string(), fmt::join(channels, ", "),
                                 describe(description.axes), description.layout().width(),
                                 description.layout().height(), options.type == TexelType::half ? "half" : "float",
                                 device->description());
    }
    return 0;
}

}  // namespace kerato::cli
