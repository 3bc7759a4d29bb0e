#include "texture/bake.h"

#include <algorithm>
#include <future>
#include <list>

#include "files/input_file.h"
#include "files/output_files.h"
#include "model/error.h"

namespace kerato {
namespace {

namespace fs = std::filesystem;

/// A strip's floats stay in the last-level cache from the kernel that writes them to the loop that packs them.
constexpr std::size_t valuesPerStrip = std::size_t{1} << 21;
constexpr std::size_t compressorBytes = std::size_t{128} << 20;

std::vector<std::string> outputsToBake(const Model& model, const std::vector<std::string>& asked) {
    for (const std::string& output : asked) {
        model.outputIndex(output);
        if (std::count(asked.begin(), asked.end(), output) > 1)
            throw InputError("the output {} is named twice", output);
    }
    if (!asked.empty()) return asked;
    std::vector<std::string> outputs = namesOf(model.outputs);
    if (outputs.size() > 1) std::erase(outputs, totalName);
    return outputs;
}

}  // namespace

Bake::Bake(const Model& model, const Request& request, const BakeOptions& options, const fs::path& path)
    : model_(model), options_(options) {
    if (model.baked)
        throw InputError("{} is a table already, and another made from it would add to its error; bake {} itself",
                         model.name, model.catalogName());
    if (extensionOf(path) != ".exr")
        throw InputError("the texture is {}, but its name must end in .exr", path.string());
    constexpr Range tolerances{5e-5, 1e-2};
    if (!(options.tolerance >= tolerances.low && options.tolerance <= tolerances.high))
        throw InputError("tolerance is {}, but must be from {} to {}", options.tolerance, tolerances.low,
                         tolerances.high);
    options_.outputs = outputsToBake(model, options.outputs);
    const Inputs inputs = resolveTable(model, request);
    samples_ = inputs.samples();

    TableDescription all{
        model, {}, {}, options.atlasColumns, options_.outputs, samples_.isRgb(), options.type, options.tolerance};
    for (const Setting& setting : inputs.settings())
        (setting.as<Axis>() != nullptr ? all.axes : all.fixed).push_back(setting);
    all.checkSize();
    if (all.outputs.size() <= (all.isRgb ? 1 : channelNames.size())) {
        textures_.push_back({path, all});
        return;
    }
    for (const std::string& output : options_.outputs) {
        all.outputs = {output};
        textures_.push_back({fs::path(path).replace_extension(output + path.extension().string()), all});
    }
}

double Bake::coreSeconds() const {
    return 1e-9 * model_.nanosecondsPerSample(samples_) * static_cast<double>(samples_.shape().count());
}

void Bake::checkDiskSpace() const {
    std::uintmax_t bytes = 0;
    for (const auto& [path, description] : textures_)
        bytes += description.layout().width() * description.layout().height() * description.channelCount() *
                 bytesOf(options_.type);
    std::error_code unknown;
    const fs::path& path = textures_.front().path;
    const fs::space_info space = fs::space(fs::absolute(path).parent_path(), unknown);
    if (!unknown && space.capacity > 0 && options_.compression == Compression::none && bytes > space.available)
        throw std::runtime_error(fmt::format("cannot write {}: it takes {} MB, and {} MB are free", path.string(),
                                             bytes / 1000000, space.available / 1000000));
}

void Bake::fill(StripBuffer& buffer, const Box& box, Device& device) const {
    const std::size_t colors = samples_.shape().size[channelAxis];
    const Samples samples = samples_.slice(box.corner, box.shape.with(channelAxis, colors));
    Job job(device, Precision::single, options_.tolerance);
    const Fields fields = evaluate(model_, job, samples, outputIndices(model_, options_.outputs));

    for (std::size_t output = 0; output < fields.size(); ++output) {
        const float* values = job.read<float>(fields[output]).data();
        for (std::size_t color = 0; color < colors; ++color, values += box.shape.count()) {
            const auto misfit = buffer.put(output * colors + color, box, values, device.hostThreads());
            if (!misfit) continue;
            std::vector<std::string> place;
            for (const Setting& axis : textures_.front().description.axes)
                place.push_back(
                    fmt::format("{} {:.6g}", axis.name,
                                samples[axis.name].at(box.shape.position(static_cast<std::uint32_t>(*misfit)))));
            throw std::runtime_error(
                fmt::format("{} is {:.6g} at {}, {}", options_.outputs[output], values[*misfit], fmt::join(place, ", "),
                            std::isfinite(values[*misfit]) ? "but a half holds at most 65504; use --precision float"
                                                           : "which no texture can hold"));
        }
    }
}

void Bake::run(Device& device, const Progress& progress) const {
    OutputFiles files;
    std::list<ExrWriter> writers;
    for (const auto& [path, description] : textures_) {
        writers.emplace_back(files.open(path), path, description, options_.compression, device.hostThreads(),
                             compressorBytes / textures_.size());
        files.write(descriptionPath(path), toText(description));
    }
    checkDiskSpace();

    // One strip is written while the next is computed.
    const Layout layout = textures_.front().description.layout();
    const std::size_t channels = textures_.front().description.channelCount(), planes = textures_.size() * channels;
    std::array buffers{StripBuffer(layout, options_.type, planes), StripBuffer(layout, options_.type, planes)};
    std::future<void> writing = std::async(std::launch::deferred, [] {});
    std::size_t turn = 0;
    for (const Strip& strip : cutIntoStrips(layout, valuesPerStrip / planes)) {
        StripBuffer& buffer = buffers[turn++ % 2];
        buffer.begin(strip);
        for (const Box& box : strip.boxes) fill(buffer, box, device);
        writing.get();
        writing = std::async(std::launch::async, [&writers, &buffer, channels, rows = strip.rows] {
            std::size_t first = 0;
            for (ExrWriter& writer : writers)
                writer.write(buffer.plane(std::exchange(first, first + channels)), buffer.planeBytes(), rows);
        });
        if (progress) progress(static_cast<double>(strip.firstRow + strip.rows) / static_cast<double>(layout.height()));
    }
    writing.get();
    writers.clear();
    files.commit();
}

}  // namespace kerato
