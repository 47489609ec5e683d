#include "core/io/Npy.h"

#include "core/io/Limits.h"
#include "core/io/files/FileBytes.h"

#include <QFloat16>
#include <QRegularExpression>
#include <QtEndian>

#include <bit>
#include <cmath>
#include <limits>

namespace plateau {
namespace {

struct NpyArray
{
    std::size_t rows = 0;
    std::size_t width = 0;
    std::size_t valueBytes = 0;
    bool isBigEndian = false;
    bool isByColumn = false;
    std::string_view data;
};

[[noreturn]] void refuseNpy(const QString& path, std::string_view fault)
{
    throw Error("{} {}. Save one array of floats with numpy.save, a row for each item.", shownName(path),
                fault);
}

NpyArray readNpyHeader(const QString& path, std::string_view bytes)
{
    if (bytes.starts_with("PK"))
        refuseNpy(path, "is an archive, such as .npz or .pt");
    if (bytes.starts_with('\x80'))
        refuseNpy(path, "is a Python pickle, which is not safe to open");
    if (!bytes.starts_with("\x93NUMPY"))
        refuseNpy(path, "is not a .npy file");
    if (bytes.size() < 12)
        refuseNpy(path, "is cut short");
    if (bytes[6] < 1 || bytes[6] > 3)
        refuseNpy(path, "is of an unknown version of .npy");
    const std::size_t start = bytes[6] == 1 ? 10 : 12;
    const std::size_t length =
        bytes[6] == 1 ? qFromLittleEndian<quint16>(&bytes[8]) : qFromLittleEndian<quint32>(&bytes[8]);
    if (length > bytes.size() - start)
        refuseNpy(path, "is cut short");

    const QString header =
        QString::fromLatin1(bytes.data() + start, qsizetype(std::min<std::size_t>(length, 4096)));
    const auto field = [&](const QString& key, const QString& pattern) {
        return QRegularExpression(R"(['"])" + key + R"(['"]\s*:\s*)" + pattern).match(header);
    };
    if (field("descr", R"(['"]\|?O)").hasMatch())
        refuseNpy(path, "holds pickled Python objects, which are not safe to open");
    const auto type = field("descr", R"(['"]([<>=])f([248])['"])");
    if (!type.hasMatch())
        refuseNpy(path, "does not hold float16, float32 or float64");
    const auto shape = field("shape", R"(\(\s*(\d{1,12})L?\s*,\s*(\d{1,12})L?\s*,?\s*\))");
    if (!shape.hasMatch())
        refuseNpy(path, "does not have two dimensions");
    const auto order = field("fortran_order", "(True|False)");
    if (!order.hasMatch())
        refuseNpy(path, "has a damaged header");
    return {.rows = shape.captured(1).toULongLong(),
            .width = shape.captured(2).toULongLong(),
            .valueBytes = type.captured(2).toUInt(),
            .isBigEndian = type.captured(1) == ">",
            .isByColumn = order.captured(1) == "True",
            .data = bytes.substr(start + length)};
}

double npyValue(const NpyArray& array, std::size_t position)
{
    const char* const at = array.data.data() + position * array.valueBytes;
    const auto bits = [&]<typename T>(T) {
        return array.isBigEndian ? qFromBigEndian<T>(at) : qFromLittleEndian<T>(at);
    };
    if (array.valueBytes == 2)
        return double(float(std::bit_cast<qfloat16>(bits(quint16()))));
    return array.valueBytes == 4 ? double(std::bit_cast<float>(bits(quint32())))
                                 : std::bit_cast<double>(bits(quint64()));
}

} // namespace

Embeddings readEmbeddings(const QString& path, const Source& source, const Progress& progress)
{
    const FileBytes bytes(path, progress);
    const NpyArray array = readNpyHeader(path, bytes.view());
    if (const std::size_t items = source.table.rowCount(); array.rows != items)
        throw Error("{} has {} rows, but {} has {} items. {}", shownName(path), array.rows,
                    shownName(source.path), items,
                    array.width == items ? "Transpose the array."
                                         : "Give a row for each item that is read, in the same order.");
    if (array.width == 0 || array.width > limits::columns)
        refuseNpy(path, fmt::format("has {} numbers a row, where 1 to {} are allowed", array.width,
                                    limits::columns));
    const std::size_t count = array.rows * array.width;
    if (array.data.size() != count * array.valueBytes)
        refuseNpy(path,
                  array.data.size() < count * array.valueBytes ? "is cut short" : "goes on after its array");

    Embeddings embeddings{.width = array.width, .values = std::vector<float>(count)};
    for (std::size_t row = 0; row < array.rows; ++row) {
        if (row % 1024 == 0)
            progress.step("Reading embeddings", row, array.rows);
        for (std::size_t at = 0; at < array.width; ++at) {
            const double value =
                npyValue(array, array.isByColumn ? at * array.rows + row : row * array.width + at);
            if (std::isnan(value) || std::abs(value) > double(std::numeric_limits<float>::max()))
                throw Error("{}: the row of item {} holds {}. Compute that embedding again.", shownName(path),
                            row + 1, std::isnan(value) ? "NaN" : "an infinite or huge value");
            embeddings.values[row * array.width + at] = float(value);
        }
    }
    return embeddings;
}

} // namespace plateau
