#pragma once

#include "core/base/Progress.h"

#include <QXmlStreamReader>

#include <memory>
#include <string>

struct zip;

namespace plateau {

/// The ZIP file of a workbook.
class XlsxPackage
{
public:
    /// @throws Error.
    XlsxPackage(const QString& path, Progress progress);

    [[nodiscard]] bool has(const QString& part) const;
    [[nodiscard]] const std::string& name() const { return m_name; }

    /// Counts `bytes` against the limit on inflated size.
    /// @throws Error once they are past it.
    void spend(std::size_t bytes);

    [[noreturn]] void failDamaged(std::string_view cause) const;

private:
    friend class XlsxPart;

    std::string m_name;
    Progress m_progress;
    std::unique_ptr<zip, void (*)(zip*)> m_zip;
    std::size_t m_limit;
    std::size_t m_spent = 0;
};

/// One XML file of a package, inflated as it is read. Every method throws Error on damage, or Cancelled.
class XlsxPart
{
public:
    XlsxPart(XlsxPackage& package, const QString& part);

    /// Moves to the next element, however deep, inside the one at depth `parent`; 0 is the whole part.
    /// @return false once that element has ended.
    bool next(std::size_t parent = 0);

    [[nodiscard]] std::size_t depth() const { return m_depth; }
    [[nodiscard]] bool is(QStringView name) const { return m_xml.name() == name; }

    /// By its name without a prefix; empty if there is none.
    [[nodiscard]] QString attribute(QStringView name) const;

    /// The text of the current element, which is thereby ended.
    QString text();

    /// The same for a string of runs, without its phonetic guide, and with `_x000D_` and the like decoded.
    std::string richText();

private:
    QXmlStreamReader::TokenType advance();

    XlsxPackage& m_package;
    std::unique_ptr<QIODevice> m_device;
    QXmlStreamReader m_xml;
    std::size_t m_depth = 0;
    std::size_t m_tokens = 0;
    std::size_t m_size = 0;
};

} // namespace plateau
