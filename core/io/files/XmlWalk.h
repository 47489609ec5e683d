#pragma once

#include "core/base/Progress.h"

#include <QIODevice>
#include <QXmlStreamReader>

#include <functional>
#include <memory>

namespace plateau {

/// Goes through the elements of XML as it is read. Every method throws Error on damage, or Cancelled.
class XmlWalk
{
public:
    /// `path` is the file that messages name.
    XmlWalk(QString path, std::unique_ptr<QIODevice> device, Progress progress);
    /// `bytes` must outlive the walk.
    XmlWalk(const QString& path, std::string_view bytes, const Progress& progress);

    /// Moves to the next element, however deep, inside the one at depth `parent`; 0 is the whole document.
    /// @return false once that element has ended.
    bool next(std::size_t parent = 0);

    [[nodiscard]] std::size_t depth() const { return m_depth; }
    [[nodiscard]] QStringView name() const { return m_xml.name(); }
    [[nodiscard]] bool is(QStringView name) const { return m_xml.name() == name; }
    [[nodiscard]] QXmlStreamAttributes attributes() const { return m_xml.attributes(); }

    /// By its name without a prefix; empty if there is none.
    [[nodiscard]] QString attribute(QStringView name) const;

    /// The text of the current element, which is thereby ended. `atElement` is called at each element inside
    /// it, and may add to the text, or pass over that element by taking its text.
    QString text(const std::function<void(QString& text)>& atElement = {});

private:
    QXmlStreamReader::TokenType advance();

    QString m_path;
    Progress m_progress;
    std::unique_ptr<QIODevice> m_device;
    QXmlStreamReader m_xml;
    std::size_t m_depth = 0;
    std::size_t m_tokens = 0;
};

} // namespace plateau
