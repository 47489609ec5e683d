#include "core/io/archives/Archive.h"

#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/files/Encodings.h"
#include "core/io/files/FolderFiles.h"
#include "core/io/files/SizeBudget.h"
#include "core/io/files/TextFile.h"
#include "core/io/files/Unpacked.h"
#include "core/io/images/ImageFolder.h"
#include "core/io/system/System.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/text/Documents.h"

#include <QDir>

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>

namespace plateau {
namespace {

class ArchiveUnpacker
{
public:
    ArchiveUnpacker(const QString& path, Unpacked& files, const Progress& progress)
        : m_budget(path)
        , m_files(files)
        , m_progress(progress)
        , m_archive(archive_read_new(), archive_read_free)
        , m_piece(limits::mebibyte / 4, '\0')
    {
        // Named one by one, since libarchive would run other programs for some of the rest.
        for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz, archive_read_support_filter_zstd,
                                   archive_read_support_format_zip_seekable, archive_read_support_format_tar,
                                   archive_read_support_format_7zip, archive_read_support_format_raw})
            support(m_archive.get());
    }

    void unpack()
    {
        check(archive_read_open_filename(m_archive.get(), systemPath(path()).constData(), m_piece.size()));
        archive_entry* entry = nullptr;
        for (std::size_t count = 0;
             check(archive_read_next_header(m_archive.get(), &entry)) != ARCHIVE_EOF;) {
            if (++count > limits::archiveFiles)
                throw Error("{} is past the limit of {} files. Unpack it yourself.", shownName(path()),
                            limits::archiveFiles);
            unpackEntry(entry);
        }
    }

private:
    [[nodiscard]] const QString& path() const { return m_budget.path(); }

    [[noreturn]] void fail() const
    {
        const char* cause = archive_error_string(m_archive.get());
        if (archive_read_has_encrypted_entries(m_archive.get()) > 0)
            throw Error("{} is password-protected. Unpack it yourself.", shownName(path()));
        refuseDamaged(path(), cause ? cause : "it is cut short");
    }

    int check(int status) const
    {
        if (status < ARCHIVE_WARN)
            fail();
        return status;
    }

    /// A name as a path inside the folder. @throws Error if it would lead out.
    [[nodiscard]] QString placeOf(const char* stored) const
    {
        const std::string_view bytes = stored ? stored : "";
        // A ZIP file that does not say otherwise has the code page of DOS.
        QString name = QString::fromStdString(
            validUtf8Length(bytes) == bytes.size() ? std::string(bytes) : decodeBytes(bytes, "cp437").text);
        name.replace('\\', '/');
        if (name.isEmpty() || QDir::isAbsolutePath(name) || name.mid(1, 2) == u":/" ||
            name.split('/').contains(".."))
            throw Error(
                "{} holds the path {}, which leads out of the archive. Pack the files again from inside "
                "their folder.",
                shownName(path()), excerpt(name.toStdString()));
        return QDir::cleanPath(name);
    }

    void unpackEntry(archive_entry* entry)
    {
        constexpr std::size_t bytesForFile = 256;
        m_budget.spend(bytesForFile);
        if (archive_entry_filetype(entry) == AE_IFDIR)
            return;
        const bool isBare = archive_format(m_archive.get()) == ARCHIVE_FORMAT_RAW;
        if (isBare && archive_filter_code(m_archive.get(), 0) == ARCHIVE_FILTER_NONE)
            refuseDamaged(path(), "it is cut short");
        const QString name = isBare ? "unpacked " + QFileInfo(path()).completeBaseName()
                                    : placeOf(archive_entry_pathname(entry));
        if (archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry))
            throw Error("{} holds {}, which is a link and no file. Unpack it yourself.", shownName(path()),
                        excerpt(name.toStdString()));
        // What the archive states is refused at once, and what it really holds as that comes.
        if (const auto stated = std::size_t(archive_entry_size(entry)); stated > m_budget.left())
            m_budget.spend(stated);
        const std::unique_ptr<QFile> file = m_files.create(name);
        while (const la_ssize_t count = archive_read_data(m_archive.get(), m_piece.data(), m_piece.size())) {
            if (count < 0)
                fail();
            m_budget.spend(std::size_t(count));
            m_files.write(*file, {m_piece.data(), std::size_t(count)});
            m_progress.step("Unpacking", std::size_t(archive_filter_bytes(m_archive.get(), -1)), m_size);
        }
    }

    SizeBudget m_budget;
    std::size_t m_size = std::size_t(QFileInfo(path()).size());
    Unpacked& m_files;
    const Progress& m_progress;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    std::string m_piece;
};

/// `root` holds the files `names`.
Source readUnpacked(const QString& root, const QStringList& names, const ReadOptions& options,
                    const Progress& progress)
{
    QStringList data = names;
    data.removeIf(isAboutData);
    const bool isOneFile =
        data.size() == 1 && !isImagePath(data[0].toStdString()) && !isFormattedDocument(data[0]);
    const QString content = isOneFile ? root + '/' + data[0] : root;
    const Format& format = options.sheet.empty() || isOneFile ? detectFormat(content)
                                                              : formatNamed("table-folder", Access::Read);
    if (format.name == archiveFormat)
        throw Error("{} holds another archive. Unpack it yourself.", shownName(root));
    // In a folder, the user would choose the table of the pictures' labels.
    if (const QStringList tables = tableFilesAmong(names); format.name == imageFolderFormat &&
                                                           !tables.isEmpty() &&
                                                           !std::ranges::all_of(tables, isPictureMetadata)) {
        if (Source listed = readCells(root, formatNamed("table-folder", Access::Read), options, progress);
            namesPictures(listed.table))
            return listed;
    }
    return readCells(content, format, options, progress);
}

} // namespace

Match sniffArchive(const Probe& probe)
{
    using namespace std::string_view_literals;
    constexpr std::array marks{"PK\3\4"sv, "PK\5\6"sv, "7z\xbc\xaf\x27\x1c"sv, "\xfd\x37zXZ\0"sv,
                               "\x28\xb5\x2f\xfd"sv};
    const std::string_view start = probe.start;
    if (std::ranges::any_of(marks, [&](std::string_view mark) { return start.starts_with(mark); }) ||
        (start.starts_with("BZh") && start.find("1AY&SY") == 4))
        return Match::Likely;
    // A tar file starts with a name and zeros, which may pass for text in UTF-16.
    constexpr std::size_t tarMark = 257;
    const std::string bytes = probe.isFolder ? "" : FileBytes::start(probe.path, 2 * tarMark);
    return bytes.find("ustar", tarMark) == tarMark && bytes.find('\0') < tarMark ? Match::Certain : Match::No;
}

void readArchive(Source& source, const ReadOptions& given, const Progress& progress)
{
    const auto files = std::make_shared<Unpacked>(source.path);
    // The library gives names in the locale's encoding.
    inPlainLocale([&] { ArchiveUnpacker(source.path, *files, progress).unpack(); });
    QString root = files->folder();
    QStringList names = listFolder(root, progress);
    if (names.isEmpty())
        throw Error("{} holds no files. Choose another.", shownName(source.path));
    // Archives are mostly made of one folder, whose name is no class.
    for (QString top;
         !(top = names[0].left(names[0].indexOf('/') + 1)).isEmpty() && names.back().startsWith(top);) {
        root += '/' + top.chopped(1);
        for (QString& name : names)
            name.remove(0, top.size());
    }
    ReadOptions options = given;
    options.format.clear();
    Source content = readUnpacked(root, names, options, progress);
    if (!content.unpacked) {
        const QFileInfo read(content.path);
        files->setPictureFolder(read.isDir() ? content.path : read.path());
        content.unpacked = files;
    }
    content.path = source.path;
    source = std::move(content);
}

} // namespace plateau
