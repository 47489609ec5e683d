#include "core/project/review/FullTextPlace.h"

#include "core/data/References.h"
#include "core/goals/find/Stages.h"
#include "core/project/Project.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace plateau {

QUrl webLinkIn(const QString& text)
{
    static const QRegularExpression doi(R"(^(?:doi:\s*|(?:dx\.)?doi\.org/)?(10\.\d{4,9}/\S+)$)",
                                        QRegularExpression::CaseInsensitiveOption);
    // A database lists several with semicolons between them.
    const QString first = text.section("; ", 0, 0).trimmed();
    if (const QRegularExpressionMatch match = doi.match(first); match.hasMatch())
        return QUrl::fromEncoded("https://doi.org/" + QUrl::toPercentEncoding(match.captured(1), "/()"));
    const QUrl url(first);
    const bool isWeb = url.scheme() == "http" || url.scheme() == "https";
    return isWeb && url.isValid() && !url.host().isEmpty() ? url : QUrl();
}

bool isPdfFile(const QString& path)
{
    constexpr qint64 headerRoom = 1024;
    const QFileInfo target(QFileInfo(path).canonicalFilePath());
    QFile file(target.filePath());
    return target.isFile() && target.suffix().toLower() == "pdf" && file.open(QIODevice::ReadOnly) &&
           file.read(headerRoom).contains("%PDF-");
}

QUrl fullTextPlace(const Project& project, ItemId item)
{
    for (const Event& pdf : entriesOf(project.log(), EventKind::Pdf, item)) {
        const QString path = QString::fromStdString(pdf.text);
        for (const QString& place : {path, QFileInfo(project.path()).dir().filePath(path.section('/', -1))}) {
            if (isPdfFile(place))
                return QUrl::fromLocalFile(QFileInfo(place).canonicalFilePath());
        }
    }
    std::vector<std::string> candidates;
    for (const Event& link : entriesOf(project.log(), EventKind::Link, item))
        candidates.push_back(link.text);
    for (const char* field : {"doi", "url"}) {
        if (const std::optional<std::size_t> column = referenceColumn(project.columns(), field)) {
            for (const ItemId copy : project.labels().groupOf(item))
                candidates.push_back(project.cells(copy)[*column]);
        }
    }
    for (const std::string& candidate : candidates) {
        if (QUrl link = webLinkIn(QString::fromStdString(candidate)); !link.isEmpty())
            return link;
    }
    return {};
}

} // namespace plateau
