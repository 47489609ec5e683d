#include "core/project/team/Copies.h"

#include "core/base/Error.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>

namespace plateau {
namespace {

struct Copying
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Copies)
};

} // namespace

QString copyPath(const QString& stem, const QString& annotator)
{
    // A name is text, never a path.
    return stem +
           QString('-' + annotator.left(40)).replace(QRegularExpression(R"([^\p{L}\p{M}\p{N}]+)"), "-") +
           ".plateau";
}

QString objectionToCopies(std::span<const AnnotatorCopy> copies)
{
    for (QStringList seen; const AnnotatorCopy& copy : copies) {
        const QFileInfo file(copy.path);
        if (file.exists())
            return Copying::tr("%1 already exists. Choose another name or folder.").arg(file.fileName());
        if (seen.contains(copy.path, Qt::CaseInsensitive))
            return Copying::tr("Two annotators would get %1. Give them different names.")
                .arg(file.fileName());
        seen << copy.path;
    }
    return {};
}

void writeCopies(const Snapshot& snapshot, std::span<const AnnotatorCopy> copies, const Progress& progress)
{
    if (const QString objection = objectionToCopies(copies); !objection.isEmpty())
        throw Error("{}", objection.toStdString());
    std::size_t made = 0;
    try {
        for (; made < copies.size(); ++made)
            writeShare(snapshot, copies[made].path, copies[made].options, progress);
    } catch (...) {
        // Some shares without the others would leave items to nobody.
        while (made > 0)
            QFile::remove(copies[--made].path);
        throw;
    }
}

} // namespace plateau
