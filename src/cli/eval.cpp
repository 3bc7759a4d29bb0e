#include <fmt/compile.h>

#include <future>
#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "files/rows.h"
#include "io/input_file.h"
#include "io/output_files.h"
#include "model/named.h"

namespace kerato::cli {
namespace {

constexpr std::size_t rowsAtOnce = 1 << 15;

/// Evaluates samples in double and prints them as CSV: the inputs that vary, and then the outputs.
class Printer {
  public:
    Printer(std::ostream& out, Device& device, const Model& model, const Inputs& inputs,
            std::vector<std::string> outputs)
        : out_(out), device_(device), model_(model), outputs_(std::move(outputs)) {
        for (const Settings& settings : {inputs.settingsOf<Axis>(), inputs.settingsOf<PerRow>()})
            for (const Setting& setting : settings) varying_.push_back(setting.name);
    }

    void print(const Samples& samples, const Progress& progress) {
        std::size_t done = 0;
        forEachSlab(samples.shape(), pointsPerSlab(model_), [&](const PerAxis& corner, const Shape& box) {
            printSlab(samples.slice(corner, box));
            done += box.count();
            if (progress) progress(static_cast<double>(done) / static_cast<double>(samples.shape().count()));
        });
    }

  private:
    struct Source {
        std::string name;
        const double* values;
        PerAxis strides;
    };

    void printSlab(const Samples& samples) {
        Job job(device_, Precision::reference);
        const Fields fields = evaluate(model_, job, samples, outputIndices(model_, outputs_));
        std::vector<Source> sources;
        const auto add = [&](const std::string& name, const double* values, const Shape& shape) {
            for (std::uint32_t c = 0; c < shape.size[channelAxis]; ++c)
                sources.push_back({shape.varies(channelAxis) ? name + '.' + channelNames.at(c) : name,
                                   values + std::size_t{c} * shape.strides()[channelAxis], shape.strides()});
        };
        for (const std::string& input : varying_) add(input, samples[input].values().data(), samples[input].shape());
        for (std::size_t i = 0; i < fields.size(); ++i)
            add(outputs_[i], job.read<double>(fields[i]).data(), fields[i].shape);
        if (std::exchange(isFirst_, false)) out_ << fmt::format("{}\n", fmt::join(namesOf(sources), ","));

        const Shape rows = samples.shape().with(channelAxis, 1);
        for (std::size_t first = 0; first < rows.count(); first += rowsAtOnce)
            printLines(sources, rows, first, std::min(first + rowsAtOnce, rows.count()));
    }

    /// Finding the shortest digits that read back costs more than most models do, so it is shared out too.
    void printLines(const std::vector<Source>& sources, const Shape& rows, std::size_t first, std::size_t end) {
        constexpr std::size_t rowsPerTask = 2048;
        std::vector<fmt::memory_buffer> texts((end - first + rowsPerTask - 1) / rowsPerTask);
#pragma omp parallel for num_threads(device_.hostThreads()) schedule(dynamic) if (texts.size() > 1)
        for (std::size_t task = 0; task < texts.size(); ++task) {
            const std::size_t start = first + task * rowsPerTask;
            PerAxis position = rows.position(static_cast<std::uint32_t>(start));
            for (std::size_t row = start; row < std::min(start + rowsPerTask, end); ++row, rows.advance(position))
                for (const Source& source : sources)
                    fmt::format_to(fmt::appender(texts[task]), FMT_COMPILE("{}{}"),
                                   source.values[offsetOf(position, source.strides)] + 0.0,
                                   &source == &sources.back() ? '\n' : ',');
        }
        for (const fmt::memory_buffer& text : texts) out_.write(text.data(), std::ssize(text));
        if (!out_) throw cannotWrite("the values");
    }

    std::ostream& out_;
    Device& device_;
    const Model& model_;
    std::vector<std::string> varying_, outputs_;
    bool isFirst_ = true;
};

void printRows(Printer& printer, Rows& rows, const Inputs& inputs, const std::string& name) {
    const int axis = static_cast<int>(inputs.settingsOf<Axis>().size());
    if (axis >= maxTableAxes)
        throw InputError("{} axes are given beside the rows, but the limit is {}", axis, maxTableAxes - 1);
    // The next rows are read while these are evaluated and printed.
    const auto readRows = [&] {
        Samples samples = inputs.samples();
        return rows.read(samples, axis, rowsAtOnce) ? std::optional(std::move(samples)) : std::nullopt;
    };
    bool isEmpty = true;
    for (std::optional<Samples> samples = readRows(); samples; isEmpty = false) {
        auto next = std::async(std::launch::async, readRows);
        printer.print(*samples, {});
        samples = next.get();
    }
    if (isEmpty) throw InputError("{} has a header but no rows", name);
}

}  // namespace

int runEval(const EvalArguments& arguments) {
    const Model model = loadModel(arguments.model);
    Request request = arguments.requestFor({model});
    std::ifstream rowsFile;
    std::optional<Rows> rows;
    const bool isPiped = arguments.rows == "-";
    const std::string rowsName = isPiped ? "standard input" : arguments.rows.value_or("");
    if (arguments.rows) {
        if (!isPiped) rowsFile = openInput(rowsName);
        rows.emplace(isPiped ? std::cin : rowsFile, rowsName, model);
        request.given.insert(request.given.end(), rows->settings().begin(), rows->settings().end());
    }
    const Inputs inputs = resolvePoints(model, request);
    const std::vector<std::string> outputs = arguments.outputs.empty() ? namesOf(model.outputs) : arguments.outputs;
    outputIndices(model, outputs);

    if (arguments.path && imageFormatOf(*arguments.path))
        throw InputError("eval writes CSV; for {}, use bake", *arguments.path);
    OutputFiles files;
    std::ostream& out = arguments.path && *arguments.path != "-" ? files.open(*arguments.path) : std::cout;
    const auto device = makeDevice(arguments.device, referenceSeconds(model, inputs));

    Printer printer(out, *device, model, inputs, outputs);
    if (rows) {
        printRows(printer, *rows, inputs, rowsName);
        tellUnusedColumns(model, rows->ignored());
    } else {
        ProgressBar bar("evaluating");
        printer.print(inputs.samples(), arguments.path ? Progress(bar) : Progress());
    }
    files.commit();
    return 0;
}

}  // namespace kerato::cli
