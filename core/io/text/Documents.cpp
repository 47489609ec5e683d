#include "core/io/text/Documents.h"

#include "core/io/Limits.h"
#include "core/io/files/FileBytes.h"
#include "core/io/sheets/OpenDocument.h"

#include <QCoreApplication>
#include <QDir>

#include <poppler-document.h>
#include <poppler-page.h>

#include <mutex>

namespace plateau {
namespace {

QString wordText(ZipPackage& package)
{
    QString text;
    for (XmlWalk xml = package.open(package.mainPart("word/document.xml")); xml.next();) {
        if (xml.is(u"t"))
            text += xml.text();
        else if (xml.is(u"p") || xml.is(u"br") || xml.is(u"cr"))
            text += '\n';
        else if (xml.is(u"tab"))
            text += '\t';
        else if (xml.is(u"noBreakHyphen"))
            text += '-';
        // A paragraph's properties list its tab stops, and a text box is there twice.
        else if (xml.is(u"pPr") || xml.is(u"del") || xml.is(u"moveFrom") || xml.is(u"Fallback"))
            xml.text();
    }
    return text;
}

QString pdfText(const QString& path, const Progress& progress)
{
    static std::once_flag prepared;
    std::call_once(prepared, [] {
        poppler::set_debug_error_function([](const std::string&, void*) {}, nullptr);
        // The packages that carry their libraries carry the tables for Chinese, Japanese and Korean too.
        for (const char* place : {"/share/poppler", "/../share/poppler"}) {
            if (const QDir tables(QCoreApplication::applicationDirPath() + place); tables.exists())
                poppler::set_data_dir(tables.absolutePath().toStdString());
        }
    });
    const FileBytes file(path);
    if (file.view().size() > limits::wholeFileBytes)
        throw Error("It is past the limit of {} MiB.", limits::wholeFileBytes / limits::mebibyte);
    const std::unique_ptr<poppler::document> document(
        poppler::document::load_from_raw_data(file.view().data(), int(file.view().size())));
    if (!document)
        throw Error("It is damaged, or is no PDF.");
    if (document->is_locked())
        throw Error("It is password-protected.");
    if (std::size_t(document->pages()) > limits::documentPages)
        throw Error("It is past the limit of {} pages.", limits::documentPages);
    QString text;
    for (int number = 0; number < document->pages() && std::size_t(text.size()) <= limits::cellBytes;
         ++number) {
        progress.check();
        const std::unique_ptr<poppler::page> page(document->create_page(number));
        if (!page)
            throw Error("Its page {} is damaged.", number + 1);
        // In reading order, so that columns follow one another.
        const poppler::byte_array bytes =
            page->text({}, poppler::page::non_raw_non_physical_layout).to_utf8();
        text +=
            QString::fromUtf8(bytes.data(), qsizetype(bytes.size())).remove('\f').remove(QChar()).trimmed() +
            "\n\n";
    }
    return text;
}

} // namespace

bool isFormattedDocument(const QString& path)
{
    return QStringList{"docx", "docm", "odt", "pdf"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

std::string formattedDocumentText(const QString& path, const Progress& progress)
{
    if (path.endsWith(".pdf", Qt::CaseInsensitive))
        return pdfText(path, progress).toStdString();
    ZipPackage package(path, progress);
    if (!path.endsWith(".odt", Qt::CaseInsensitive))
        return wordText(package).toStdString();
    XmlWalk content = openDocumentContent(package);
    return openDocumentText(content, package.budget()).toStdString();
}

} // namespace plateau
