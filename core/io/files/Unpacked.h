#pragma once

#include <QFile>
#include <QTemporaryDir>

#include <memory>
#include <string_view>

namespace plateau {

/// The files that were inside another, in a private folder that lasts as long as this object.
/// Every method throws Error if they cannot be written.
class Unpacked
{
public:
    explicit Unpacked(QString origin);

    /// A new file, open for writing. `name` is a path that stays inside the folder.
    [[nodiscard]] std::unique_ptr<QFile> create(const QString& name);
    void write(QFile& file, std::string_view bytes) const;

    /// Where the files are now.
    [[nodiscard]] const QString& folder() const { return m_folder; }

    /// The folder inside it where the paths of pictures start.
    [[nodiscard]] QString pictureFolder() const { return m_folder + '/' + m_pictureFolder; }
    void setPictureFolder(const QString& path);

    /// Copies the files to the folder NAME-pictures beside the project NAME.plateau, where they stay. The
    /// same origin gets the same place each time.
    void keepBeside(const QString& project);

private:
    QString m_origin;
    QTemporaryDir m_temporary;
    QString m_folder;
    QString m_pictureFolder;
};

} // namespace plateau
