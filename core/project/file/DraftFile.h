#pragma once

#include <QString>

namespace plateau {

/// A name beside `target` under which a project file is written, so that `target` appears whole or not at
/// all. Unless it is published, the draft is deleted.
class DraftFile
{
public:
    /// @param project the one that the draft is made from, if any. The draft is as private as that from the
    /// start.
    /// @throws Error if `target` exists, or its folder does not.
    explicit DraftFile(const QString& target, const QString& project = {});
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    [[nodiscard]] const QString& path() const { return m_path; }

    /// Makes the draft a copy of that file, byte for byte. @throws Error.
    void copyBytes(const QString& source) const;

    /// Waits until what has been written so far is on the disk.
    void flush() const;

    /// Gives the finished and closed file its name, durably.
    /// @throws Error if that name has been taken meanwhile.
    void publish();

private:
    void checkFree() const;

    QString m_target;
    QString m_path;
};

} // namespace plateau
