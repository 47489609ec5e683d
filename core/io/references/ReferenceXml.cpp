#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/io/files/TextFile.h"
#include "core/io/references/RecordTable.h"
#include "core/io/references/ReferenceFormats.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <map>
#include <utility>

namespace plateau {

namespace {

/// By the end of an element's path, in which an identifier's kind follows its name: what a Record calls it.
using XmlFields = std::map<QString, std::string_view>;

const XmlFields& endNoteFields()
{
    static const XmlFields fields{{"record/ref-type", "TY"},
                                  {"titles/title", "TI"},
                                  {"record/abstract", "AB"},
                                  {"authors/author", "AU"},
                                  {"secondary-authors/author", "A2"},
                                  {"tertiary-authors/author", "A3"},
                                  {"titles/secondary-title", "T2"},
                                  {"titles/tertiary-title", "T3"},
                                  {"titles/alt-title", "J2"},
                                  {"titles/short-title", "ST"},
                                  {"titles/translated-title", "TT"},
                                  {"periodical/full-title", "JO"},
                                  {"dates/year", "PY"},
                                  {"pub-dates/date", "DA"},
                                  {"record/volume", "VL"},
                                  {"record/number", "IS"},
                                  {"record/pages", "SP"},
                                  {"record/electronic-resource-num", "DO"},
                                  {"keywords/keyword", "KW"},
                                  {"related-urls/url", "UR"},
                                  {"web-urls/url", "UR"},
                                  {"pdf-urls/url", "L1"},
                                  {"record/notes", "N1"},
                                  {"record/research-notes", "RN"},
                                  {"record/isbn", "SN"},
                                  {"record/language", "LA"},
                                  {"record/work-type", "M3"},
                                  {"record/publisher", "PB"},
                                  {"record/pub-location", "CY"},
                                  {"record/edition", "ET"},
                                  {"record/auth-address", "AD"},
                                  {"record/accession-num", "AN"},
                                  {"record/call-num", "CN"},
                                  {"record/label", "LB"},
                                  {"record/rec-number", "ID"},
                                  {"record/remote-database-name", "DB"},
                                  {"record/remote-database-provider", "DP"},
                                  {"record/custom1", "C1"},
                                  {"record/custom2", "C2"},
                                  {"record/custom3", "C3"},
                                  {"record/custom4", "C4"},
                                  {"record/custom5", "C5"},
                                  {"record/custom6", "C6"},
                                  {"record/custom7", "C7"}};
    return fields;
}

const XmlFields& pubMedFields()
{
    static const XmlFields fields{{"MedlineCitation/PMID", "pmid"},
                                  {"BookDocument/PMID", "pmid"},
                                  {"Article/ArticleTitle", "TI"},
                                  {"BookDocument/ArticleTitle", "TI"},
                                  {"Book/BookTitle", "BT"},
                                  {"Article/VernacularTitle", "TT"},
                                  {"Abstract/AbstractText", "AB"},
                                  {"Author/LastName", "AU"},
                                  {"Author/CollectiveName", "AU"},
                                  {"Author/ForeName", "given name"},
                                  {"Author/Initials", "given name"},
                                  {"AffiliationInfo/Affiliation", "AD"},
                                  {"Journal/Title", "JO"},
                                  {"Journal/ISOAbbreviation", "J2"},
                                  {"Journal/ISSN", "SN"},
                                  {"PubDate/Year", "PY"},
                                  {"PubDate/MedlineDate", "PY"},
                                  {"JournalIssue/Volume", "VL"},
                                  {"JournalIssue/Issue", "IS"},
                                  {"Pagination/MedlinePgn", "SP"},
                                  {"Article/ELocationID doi", "DO"},
                                  {"ArticleIdList/ArticleId doi", "DO"},
                                  {"ArticleIdList/ArticleId pmc", "C2"},
                                  {"MeshHeading/DescriptorName", "KW"},
                                  {"KeywordList/Keyword", "KW"},
                                  {"Article/Language", "LA"},
                                  {"PublicationTypeList/PublicationType", "M3"},
                                  {"Publisher/PublisherName", "PB"}};
    return fields;
}

/// The text of the element that has just begun, without its styles.
std::string styledText(QXmlStreamReader& xml)
{
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        xml.readNext();
        depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
        if (xml.isCharacters())
            text += xml.text().toString().toHtmlEscaped();
        else if (xml.name() == u"sup" || xml.name() == u"sub")
            text += QString(xml.isEndElement() ? "</%1>" : "<%1>").arg(xml.name());
    }
    // EndNote ends its lines with a carriage return.
    return withoutMarkup(text.replace("\r\n", "\n").replace('\r', '\n').toStdString());
}

Record readXmlRecord(QXmlStreamReader& xml, const XmlFields& fields)
{
    Record record;
    bool hasGivenName = false;
    for (QStringList path{xml.name().toString()}; !path.isEmpty() && !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::EndElement)
            path.removeLast();
        if (!xml.isStartElement())
            continue;
        const QXmlStreamAttributes attributes = xml.attributes();
        const QString name = xml.name().toString();
        const QString kind = attributes.value("IdType").toString() + attributes.value("EIdType").toString();
        const auto field = fields.find(path.back() + '/' + name + (kind.isEmpty() ? "" : ' ' + kind));
        if (name == "ReferenceList") { // The works that it cites have identifiers too.
            xml.skipCurrentElement();
        } else if (field == fields.end()) {
            path << name;
        } else if (const std::string text = styledText(xml); field->second == "given name") {
            if (!record.empty() && record.back().first == "AU" && !std::exchange(hasGivenName, true))
                record.back().second += ", " + text;
        } else {
            const std::string heading = attributes.value("Label").toString().toStdString();
            record.emplace_back(field->second, name == "ref-type"
                                                   ? attributes.value("name").toString().toStdString()
                                               : heading.empty() ? text
                                                                 : heading + ": " + text);
            hasGivenName = false;
        }
    }
    return record;
}

Match matchXmlStart(const Probe& probe, const char* root)
{
    const QRegularExpression start(QString(R"(\A\s*(?:<[?!][^>]*>\s*)*)") + root);
    return QString::fromUtf8(probe.start.substr(0, 4096)).contains(start) ? Match::Certain : Match::No;
}

} // namespace

Match sniffEndNoteXml(const Probe& probe)
{
    return matchXmlStart(probe, R"(<xml>\s*<records>)");
}

Match sniffPubMedXml(const Probe& probe)
{
    return matchXmlStart(probe, "<Pubmed(?:Book)?Article");
}

void readReferenceXml(Source& source, const ReadOptions& options, const Progress& progress)
{
    const bool isPubMed = source.format == "pubmed-xml";
    TextFile file(source, options, progress);
    // As a string, since it is no longer in the encoding that it declares.
    QXmlStreamReader xml(QString::fromUtf8(trimmed(file.text())));
    RecordTable table(source, isPubMed ? "PubMed" : "");
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement ||
            (xml.name() != u"record" && xml.name() != u"PubmedArticle" && xml.name() != u"PubmedBookArticle"))
            continue;
        progress.step("Reading", std::size_t(xml.characterOffset()), file.text().size());
        const auto line = std::size_t(xml.lineNumber());
        table.add(readXmlRecord(xml, isPubMed ? pubMedFields() : endNoteFields()), line);
    }
    if (xml.hasError())
        throw Error("{}, line {}: the XML is damaged or cut short. {} Export the references again.",
                    shownName(source.path), xml.lineNumber(), xml.errorString().toStdString());
    table.finish(isPubMed ? "PubMed" : "EndNote");
}

} // namespace plateau
