#include "core/lab/GridSources.h"

#include "core/data/GivenLabels.h"
#include "core/io/Npy.h"
#include "core/io/images/Pictures.h"
#include "core/project/intake/RowTargets.h"

#include <QCryptographicHash>
#include <QFile>

#include <algorithm>

namespace plateau {
namespace {

Source sourceWithClasses(const Source& whole, const GridData& data)
{
    const GivenLabels labels = givenLabels(whole.table);
    for (const std::string& name : data.classes) {
        if (std::ranges::count(labels.classes, name) == 0)
            throw Error("{} has no class \"{}\". Check the grid's \"classes\".", data.path, name);
    }
    Source part{.path = whole.path, .imageSubfolder = whole.imageSubfolder, .unpacked = whole.unpacked};
    part.table.columns = whole.table.columns;
    Embeddings& embeddings = part.table.embeddings;
    embeddings.width = whole.table.embeddings.width;
    for (std::size_t row = 0; row < labels.rows.size(); ++row) {
        if (labels.rows[row] < 0 || std::ranges::count(data.classes, labels.classes[labels.rows[row]]) == 0)
            continue;
        part.table.appendPacked(whole.table.packed(row));
        const auto values = whole.table.embeddings.row(row);
        embeddings.values.insert(embeddings.values.end(), values.begin(), values.end());
    }
    return part;
}

} // namespace

Source readGridSource(const GridData& data, const Progress& progress, Task task)
{
    ReadOptions options = readOptionsFor(task);
    options.encoding = data.encoding;
    options.sheet = data.sheet;
    if (!data.delimiter.empty())
        options.delimiter = data.delimiter.front();
    options.quotes = data.quotes;
    options.labelColumn = data.labelColumn;
    options.textColumns = data.textColumns;
    options.ignoredColumns = data.ignoredColumns;
    Source source = readSource(QString::fromStdString(data.path), options, progress);
    if (!data.embeddings.empty())
        source.table.embeddings = readEmbeddings(QString::fromStdString(data.embeddings), source, progress);
    return source;
}

std::vector<Source> readGridSources(const ExperimentGrid& grid, std::vector<std::string>& warnings,
                                    const Progress& progress)
{
    const auto read = [&](const GridData& data) {
        Source source = readGridSource(data, progress, grid.task.value_or(Task()));
        for (const Warning& warning : source.warnings)
            warnings.push_back(fmt::format("{}{}: {}", data.path,
                                           warning.line > 0 ? fmt::format(", line {}", warning.line) : "",
                                           warning.message));
        return source;
    };
    // Many class pairs in a row may come from one folder, which is read once.
    GridData lastRead;
    Source whole;
    std::vector<Source> sources;
    for (const GridData& data : grid.data) {
        if (data.classes.empty()) {
            sources.push_back(read(data));
            continue;
        }
        GridData uncut = data;
        uncut.name.clear();
        uncut.eta.reset();
        uncut.classes.clear();
        if (std::exchange(lastRead, uncut) != uncut)
            whole = read(uncut);
        sources.push_back(sourceWithClasses(whole, data));
    }
    return sources;
}

QString sourcePrint(const Source& source, const Progress& progress)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto add = [&](std::string_view text) {
        hash.addData(QByteArrayView(text.data(), qsizetype(text.size())));
        hash.addData(QByteArrayView("\xfe"));
    };
    const Table& table = source.table;
    for (const Column& column : table.columns) {
        add(column.name);
        add(roleName(column.role));
    }
    const std::vector<std::size_t> pictures = columnsWith(table.columns, Role::Image);
    const QString folder = imageFolderOf(source);
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        progress.check();
        add(table.packed(row));
        for (const std::size_t column : pictures) {
            QFile file(picturePath(folder, table.cell(row, column)));
            if (file.open(QIODevice::ReadOnly))
                hash.addData(&file);
        }
    }
    const std::vector<float>& vectors = table.embeddings.values;
    add({reinterpret_cast<const char*>(vectors.data()), vectors.size() * sizeof(float)});
    return QString::fromLatin1(hash.result().toHex());
}

} // namespace plateau
