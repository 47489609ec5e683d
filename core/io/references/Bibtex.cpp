#include "core/data/Cells.h"
#include "core/io/files/TextFile.h"
#include "core/io/references/RecordTable.h"
#include "core/io/references/ReferenceFormats.h"
#include "core/io/text/PlainText.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace plateau {

namespace {

/// "Müller – 5%" for "M{\"u}ller -- 5\%". A command that only sets a style is dropped.
QString withoutLatex(const QString& text)
{
    static const std::map<QString, char16_t> accents{
        {"`", 0x300},  {"'", 0x301}, {"^", 0x302}, {"~", 0x303}, {"=", 0x304}, {"u", 0x306}, {".", 0x307},
        {"\"", 0x308}, {"r", 0x30a}, {"H", 0x30b}, {"v", 0x30c}, {"c", 0x327}, {"k", 0x328}};
    static const std::map<QString, QString> symbols{{"ss", "ß"},
                                                    {"o", "ø"},
                                                    {"O", "Ø"},
                                                    {"l", "ł"},
                                                    {"L", "Ł"},
                                                    {"ae", "æ"},
                                                    {"aa", "å"},
                                                    {"AA", "Å"},
                                                    {"i", "i"},
                                                    {"alpha", "α"},
                                                    {"beta", "β"},
                                                    {"gamma", "γ"},
                                                    {"delta", "δ"},
                                                    {"mu", "μ"},
                                                    {"pm", "±"},
                                                    {"leq", "≤"},
                                                    {"geq", "≥"},
                                                    {"times", "×"},
                                                    {"textless", "<"},
                                                    {"textgreater", ">"},
                                                    {"textendash", "–"},
                                                    {"textemdash", "—"},
                                                    {"textquotesingle", "'"},
                                                    {"textbackslash", "\\"}};
    static const QRegularExpression latex(
        R"(\\([`'^~=."]|[urHvck](?![A-Za-z])) ?\{?\\?([A-Za-z])|\\([A-Za-z]+) ?|\\(.)|[{}]|\$(?=\\)|(?<=[a-z}])\$|---?|(?<=\w)~)");
    QString plain;
    qsizetype done = 0;
    for (auto matches = latex.globalMatch(text); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        plain += text.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        const QString command = match.captured(3);
        if (match.hasCaptured(1))
            plain += match.captured(2) + QChar(accents.at(match.captured(1)));
        else if (symbols.contains(command))
            plain += symbols.at(command);
        else if (!command.isEmpty() && !command.startsWith("text") && !command.startsWith("math") &&
                 !QStringList{"emph", "it", "bf", "em", "rm", "url", "mbox"}.contains(command))
            plain += command + ' ';
        else if (match.hasCaptured(4))
            plain += match.captured(4) == "\\" ? " " : match.captured(4);
        else if (match.captured().startsWith('-'))
            plain += match.capturedLength() == 2 ? "–" : "—";
        else if (match.captured() == "~")
            plain += ' ';
    }
    return (plain + text.mid(done)).simplified().normalized(QString::NormalizationForm_C);
}

void addBibtexField(Record& record, const std::string& name, const std::string& value)
{
    static const std::map<std::string_view, std::string_view> tags{{"title", "TI"},
                                                                   {"abstract", "AB"},
                                                                   {"author", "AU"},
                                                                   {"editor", "A2"},
                                                                   {"year", "PY"},
                                                                   {"date", "DA"},
                                                                   {"journal", "JO"},
                                                                   {"journaltitle", "JO"},
                                                                   {"booktitle", "T2"},
                                                                   {"series", "T3"},
                                                                   {"shorttitle", "ST"},
                                                                   {"volume", "VL"},
                                                                   {"number", "IS"},
                                                                   {"issue", "IS"},
                                                                   {"pages", "SP"},
                                                                   {"doi", "DO"},
                                                                   {"url", "UR"},
                                                                   {"keywords", "KW"},
                                                                   {"author_keywords", "KW"},
                                                                   {"note", "N1"},
                                                                   {"annote", "N1"},
                                                                   {"issn", "SN"},
                                                                   {"isbn", "SN"},
                                                                   {"language", "LA"},
                                                                   {"type", "M3"},
                                                                   {"publisher", "PB"},
                                                                   {"school", "PB"},
                                                                   {"institution", "PB"},
                                                                   {"address", "CY"},
                                                                   {"edition", "ET"},
                                                                   {"affiliation", "AD"},
                                                                   {"affiliations", "AD"},
                                                                   {"source", "DB"},
                                                                   {"unique-id", "AN"},
                                                                   {"pmid", "pmid"}};
    const auto found = tags.find(name);
    const std::string tag = found == tags.end() ? "bibtex_" + name : std::string(found->second);
    QString text = QString::fromStdString(value).simplified();
    if (tag == "AU" || tag == "A2")
        text.replace(" and ", "; ");
    if (tag == "UR" || tag == "DO" || tag == "SP")
        text.remove('\\').remove('{').remove('}');
    else
        text = withoutLatex(text);
    record.emplace_back(tag, (tag == "SP" ? text.replace("--", "-") : text).toStdString());
}

class BibtexReader
{
public:
    BibtexReader(Source& source, std::string_view text)
        : m_source(source)
        , m_text(text)
    {
    }

    /// Reads up to the end of the next entry. Whatever stands outside the entries is a comment.
    bool readEntry(RecordTable& table)
    {
        const std::size_t sign = m_text.find('@', m_at);
        if (sign == std::string::npos)
            return false;
        m_line += std::size_t(std::count(m_text.begin() + m_counted, m_text.begin() + sign, '\n'));
        const std::string_view before = m_text.substr(m_counted, sign - m_counted);
        const bool isCommentedOut = trimmed(before.substr(before.rfind('\n') + 1)).starts_with('%');
        m_counted = sign;
        m_at = sign + 1;
        const std::string type = asciiLower(takeUpTo("{(@\n"));
        if (isCommentedOut || type.find(' ') != std::string::npos || (peek() != '{' && peek() != '('))
            return true;
        if (type == "comment" || type == "preamble") {
            takeEnclosed(peek() == '{' ? '}' : ')');
            return true;
        }
        const char end = m_text[m_at++] == '{' ? '}' : ')';
        Record record{{"TY", type}};
        if (type != "string")
            record.emplace_back("ID", takeUpTo(std::string{',', end}));
        for (;;) {
            while (peek() == ',')
                ++m_at;
            if (peek() == end)
                break;
            const std::string name = asciiLower(takeUpTo("={}@"));
            if (peek() != '=')
                refuse();
            const std::string value = takeValue(end);
            if (type == "string")
                m_macros[name] = value;
            else
                addBibtexField(record, name, value);
        }
        if (type != "string")
            table.add(record, m_line);
        return true;
    }

    [[nodiscard]] std::size_t offset() const { return m_at; }

private:
    [[noreturn]] void refuse() const
    {
        throw Error("{}, line {}: the entry is cut short, or its braces do not match. Mend it, or export the "
                    "references as RIS.",
                    shownName(m_source.path), m_line);
    }

    /// The next character after any white space and comment lines; 0 at the end.
    char peek()
    {
        for (;;) {
            m_at = std::min(m_text.size(), m_text.find_first_not_of(" \t\r\n", m_at));
            if (!m_text.substr(m_at).starts_with('%'))
                return m_at < m_text.size() ? m_text[m_at] : '\0';
            takeUpTo("\r\n");
        }
    }

    std::string_view takeUpTo(std::string_view ends)
    {
        const std::size_t start = m_at;
        m_at = std::min(m_text.size(), m_text.find_first_of(ends, m_at));
        return trimmed(m_text.substr(start, m_at - start));
    }

    /// What stands between the next character and `end`, outside any braces.
    std::string_view takeEnclosed(char end)
    {
        const std::size_t start = ++m_at;
        for (int depth = 0; m_at < m_text.size(); ++m_at) {
            const char c = m_text[m_at];
            if (c == end && depth == 0)
                return m_text.substr(start, m_at++ - start);
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
            m_at += c == '\\' ? 1 : 0;
        }
        refuse();
    }

    /// After "=": texts, numbers and the names of strings, with "#" between them.
    std::string takeValue(char end)
    {
        std::string value;
        do {
            ++m_at;
            if (const char c = peek(); c == '{' || c == '"') {
                value += takeEnclosed(c == '{' ? '}' : '"');
            } else {
                const std::string_view word = takeUpTo(std::string{',', '#', '\n', end});
                const auto macro = m_macros.find(asciiLower(word));
                value += macro == m_macros.end() ? word : macro->second;
            }
            checkTextLimits(m_source, m_line, value.size());
        } while (peek() == '#');
        return value;
    }

    Source& m_source;
    std::string_view m_text;
    std::size_t m_at = 0;
    std::size_t m_counted = 0; ///< Where the entry starts,
    std::size_t m_line = 1;    ///< and on which line.
    std::map<std::string, std::string> m_macros;
};

} // namespace

Match sniffBibtex(const Probe& probe)
{
    // Scopus puts its name and the date before the first entry.
    static const QRegularExpression start(
        R"(\A(?:\s|%[^\n]*\n|[^@,\t\n]{0,80}\n(?=\s*(?:@|EXPORT)))*+@[A-Za-z]+\s*\{(?:[^\n]*[,}]\s*[\w@%-]+\s*[={\w]|\s*\w+\s*=))");
    if (QString::fromUtf8(probe.start.substr(0, 4096)).contains(start))
        return Match::Certain;
    return probe.extension == "bib" ? Match::Likely : Match::No;
}

void readBibtex(Source& source, const ReadOptions& options, const Progress& progress)
{
    TextFile file(source, options, progress);
    RecordTable table(source);
    // A file that was copied from a web page has no-break spaces, and one from an old Mac no line feeds.
    const QByteArray text = QByteArray(file.text().data(), qsizetype(file.text().size()))
                                .replace("\r\n", "\n")
                                .replace('\r', '\n')
                                .replace("\u00a0", " ");
    for (BibtexReader reader(source, {text.data(), std::size_t(text.size())}); reader.readEntry(table);)
        file.reached(reader.offset(), progress);
    table.finish("BibTeX");
}

} // namespace plateau
