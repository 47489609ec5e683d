#pragma once

#include <QString>
#include <QtEndian>

#include <string>
#include <string_view>

namespace plateau {

/// A position in the records of an XLS workbook, as [MS-XLS] describes them. Reading goes on into the
/// Continue records that carry the rest of a long one. Every method throws Error on damage.
class XlsRecord
{
public:
    /// `path` is the file that messages name.
    XlsRecord(QString path, std::string_view stream);

    /// Moves to the next record. @return its type.
    int next();

    template <typename Number>
    Number take()
    {
        return qFromLittleEndian<Number>(takeBytes(sizeof(Number)).data());
    }

    std::string_view takeBytes(std::size_t count);
    void skip(std::size_t count);

    /// A string of `length` characters: in `codePage` if there is one, as before Excel 97.
    std::string takeText(std::size_t length, const std::string& codePage);

    /// The bytes that are left, without those of Continue records.
    [[nodiscard]] std::size_t left() const { return m_data.size(); }
    [[nodiscard]] bool hasMore() const;

private:
    void continueIfSpent();

    QString m_path;
    std::string_view m_data;
    std::string_view m_rest;
};

} // namespace plateau
