#include "core/io/Samples.h"

#include "core/base/Error.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QDir>
#include <QImage>
#include <QSaveFile>

#include <algorithm>

// The linker drops a static library's resources unless code names them, which it must do outside any
// namespace.
static void linkSampleResources()
{
    Q_INIT_RESOURCE(samples);
}

namespace plateau {
namespace {

constexpr int spriteSide = 28;

QByteArray sampleResource(const QString& name)
{
    linkSampleResources();
    QFile file(":/samples/" + name);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("There is no sample file called {}.", name.toStdString());
    return file.readAll();
}

Error sampleWriteError(const QFileDevice& file)
{
    return Error("The sample cannot be written to {}: {}. Free some space, or choose another folder.",
                 file.fileName().toStdString(), file.errorString().toStdString());
}

/// Cuts the sheet, row by row, into the files that the first column of `table` names.
void unpackSprites(const QImage& sheet, const QByteArray& table, const QDir& folder, bool onlyMissing)
{
    const QList<QByteArray> lines = table.trimmed().split('\n');
    const int across = sheet.width() / spriteSide;
    folder.mkpath("pictures");
    for (int index = 0; index + 1 < lines.size(); ++index) {
        QFile file(folder.filePath(QString::fromUtf8(lines[index + 1].split(',').first())));
        if (onlyMissing && file.size() > 0)
            continue;
        QBuffer png;
        sheet.copy(index % across * spriteSide, index / across * spriteSide, spriteSide, spriteSide)
            .save(&png, "PNG");
        if (!file.open(QIODevice::WriteOnly) || file.write(png.data()) != png.size() || !file.flush())
            throw sampleWriteError(file);
    }
}

} // namespace

std::vector<Sample> samples()
{
    return {
        {"clothes", QCoreApplication::translate("Samples", "Clothes"),
         QCoreApplication::translate("Samples",
                                     "2,000 small pictures of dresses, pullovers, T-shirts and trousers."),
         QCoreApplication::translate("Samples", "From Fashion-MNIST, made and labelled by Zalando Research. "
                                                "© 2017 Zalando SE, MIT licence.")},
        {"definitions", QCoreApplication::translate("Samples", "Definitions"),
         QCoreApplication::translate(
             "Samples", "2,000 dictionary entries: an animal, a food, a person or a made thing?"),
         QCoreApplication::translate("Samples", "From WordNet 3.0, written and sorted by its lexicographers. "
                                                "© 2006 Princeton University, WordNet licence.")},
        {"tumours", QCoreApplication::translate("Samples", "Tumours"),
         QCoreApplication::translate("Samples",
                                     "569 breast tumours, benign or malignant, with 30 measurements each."),
         QCoreApplication::translate("Samples",
                                     "Breast Cancer Wisconsin (Diagnostic), by W. H. Wolberg, W. N. Street "
                                     "and O. L. Mangasarian. UCI Machine Learning Repository, CC BY 4.0.")},
    };
}

QString unpackSample(const QString& name, const QString& folder)
{
    if (std::ranges::count(samples(), name, &Sample::name) == 0)
        throw Error("There is no sample called \"{}\". Choose clothes or tumours, or definitions for texts.",
                    name.toStdString());

    const QByteArray table = sampleResource(name + ".csv");
    const QDir home(QDir(folder).absoluteFilePath(name));
    if (!home.mkpath("."))
        throw Error("The folder {} cannot be made. Choose another place.", home.path().toStdString());

    // The table is written last, so that it marks a finished unpacking.
    QSaveFile file(home.filePath(name + ".csv"));
    const bool finished = QFile::exists(file.fileName());
    if (name == "clothes")
        unpackSprites(QImage::fromData(sampleResource("clothes.png")), table, home, finished);
    if (!finished && !(file.open(QIODevice::WriteOnly) && file.write(table) == table.size() && file.flush() &&
                       file.commit()))
        throw sampleWriteError(file);
    return file.fileName();
}

} // namespace plateau
