#pragma once

#include "core/io/files/SizeBudget.h"
#include "core/io/files/XmlWalk.h"

#include <map>
#include <memory>

struct zip;

namespace plateau {

/// The ZIP file of XML parts in which an office program keeps a workbook or a document.
class ZipPackage
{
public:
    struct Link
    {
        QString kind; ///< "worksheet", "styles".
        QString part;
    };

    /// @throws Error.
    ZipPackage(const QString& path, Progress progress);

    /// Whether the file is a ZIP file with that part.
    [[nodiscard]] static bool holds(const QString& path, const char* part);

    [[nodiscard]] bool has(const QString& part) const;
    [[nodiscard]] SizeBudget& budget() { return m_budget; }

    /// The part is inflated as it is walked. @throws Error.
    [[nodiscard]] XmlWalk open(const QString& part);

    /// What a part of Microsoft's formats refers to, by id. The empty part is the package itself.
    [[nodiscard]] std::map<QString, Link> links(const QString& part);

    /// The part in which such a file starts: the one that the package names, or else `usual`.
    [[nodiscard]] QString mainPart(const QString& usual);

private:
    SizeBudget m_budget;
    Progress m_progress;
    std::unique_ptr<zip, void (*)(zip*)> m_zip;
};

} // namespace plateau
