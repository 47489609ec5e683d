#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/encoders/Download.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/encoders/Recommendation.h"
#include "core/encoders/SourceVectors.h"
#include "core/io/Npy.h"
#include "core/loop/Settings.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {

namespace {

QJsonObject encoderJson(const KnownEncoder& encoder)
{
    return {{"name", jsonText(encoder.name)},
            {"reads", jsonText(encoder.reads)},
            {"megabytes", encoder.megabytes()},
            {"licence", jsonText(encoder.licence)},
            {"repository", jsonText(encoder.repository)},
            {"revision", jsonText(encoder.revision)},
            {"here", encoderIsHere(encoder.name)},
            {"folder", encoderFolder(encoder.name)}};
}

void listEncoders(const Arguments& arguments)
{
    QJsonArray list;
    TextRows rows{{"Encoder", "Reads", "Licence", "Here", "Size"}};
    for (const KnownEncoder& encoder : knownEncoders()) {
        list.append(encoderJson(encoder));
        rows.push_back({std::string(encoder.name), std::string(encoder.reads), std::string(encoder.licence),
                        encoderIsHere(encoder.name) ? "yes" : "no",
                        fmt::format("{} MB", encoder.megabytes())});
    }
    if (arguments.json())
        printJson(list);
    else
        printTable(rows, 4);
}

void runEncoder(const Arguments& arguments)
{
    if (arguments.operands().front() == "list")
        return listEncoders(arguments);
    const KnownEncoder* encoder = findEncoder(arguments.operands()[1]);
    if (!encoder)
        Value{"NAME", arguments.operands()[1]}.refuse("one that `encoder list` shows");
    downloadEncoder(*encoder, encoderFolder(encoder->name), ProgressLine().progress());
    printResult(arguments, encoderJson(*encoder),
                fmt::format("{} is in {}.", encoder->name, encoderFolder(encoder->name).toStdString()));
}

void runEmbed(const Arguments& arguments)
{
    const std::optional<Value> chosen = arguments.value("--encoder");
    if (!chosen || chosen->text == builtInEncoder)
        throw UsageError("embed needs --encoder, with auto, the name of an encoder, or its folder.");
    const std::string named = asUsage([&] { return encoderNamed(chosen->text); });
    const QString path = arguments.path(1);
    if (!path.endsWith(".npy", Qt::CaseInsensitive) || QFileInfo(path) == QFileInfo(arguments.path(0)))
        throw UsageError("OUT must be a file of its own, whose name ends in .npy.");

    const Source source = readData(arguments.path(0), arguments);
    const std::string name = prepareEncoder(named, source.table, ProgressLine().progress());
    if (name == builtInEncoder)
        throw Error("{} has no text and no pictures to encode. Give a column the role text or image.",
                    source.path.toStdString());
    const auto encoder = arguments.has("--float32")
                             ? std::make_shared<const PretrainedEncoder>(name, Precision::Float32)
                             : PretrainedEncoder::shared(name);
    const Embeddings vectors =
        encoder->encode(source.table, imageFolderOf(source), ProgressLine().progress());
    writeNpy(path, vectors);

    std::size_t blank = 0;
    for (std::size_t row = 0; row < source.table.rowCount(); ++row)
        blank += std::ranges::all_of(vectors.row(row), [](float value) { return value == 0; }) ? 1 : 0;
    if (blank > 0)
        printWarnings({fmt::format("Items that are empty get a row of zeros: {}.", blank)});
    printResult(arguments,
                QJsonObject{{"path", path},
                            {"encoder", jsonText(name)},
                            {"items", qint64(source.table.rowCount())},
                            {"blank", qint64(blank)},
                            {"width", qint64(vectors.width)}},
                fmt::format("Wrote {} of {} numbers to {}.", counted(source.table.rowCount(), "vector"),
                            vectors.width, path.toStdString()));
}

} // namespace

std::vector<Command> encoderCommands()
{
    const OptionGroup embedding{
        "Options",
        {{"--encoder", "NAME", "auto, a name that `encoder list` shows, or a model's folder."},
         {"--float32", "", "Round no product to 8 bits. It is slower, and more exact."}}};
    return {
        {"encoder",
         {"list", "fetch NAME"},
         "List the pretrained encoders, or download one.",
         "fetch checks the files that are here, and continues a download that was cut short.",
         {},
         runEncoder},
        {"embed",
         {"DATA OUT"},
         "Write a pretrained encoder's vectors of the items.",
         "OUT is a .npy file with a row of length 1 for each item.",
         {embedding, readingOptions()},
         runEmbed},
    };
}

} // namespace plateau::cli
