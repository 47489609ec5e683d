#include "core/data/Pairs.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/arff/Arff.h"
#include "core/io/arff/ArffSyntax.h"
#include "core/io/files/TextFile.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/TableShaper.h"

namespace plateau {
namespace {

using ArffType = ArffAttribute::Type;

/// Whether leaving it out of a sparse row means the number 0, and any other value is a number too.
bool fitsVector(const ArffAttribute& attribute)
{
    return attribute.type == ArffType::Numeric ||
           (attribute.zero == "0" && attribute.values.size() == 2 && attribute.values.contains("1"));
}

std::optional<std::size_t> guessClassAttribute(const ArffHeader& header, bool isWide)
{
    const std::vector<ArffAttribute>& attributes = header.attributes;
    const std::size_t last = attributes.size() - 1;
    if (header.className == attributes[last].name)
        return last;
    std::optional<std::size_t> named;
    std::optional<std::size_t> nominal;
    for (std::size_t at = 0; at <= last; ++at) {
        // Among thousands of words, one may well be "class".
        if (isWide && at != last && at != 0 && fitsVector(attributes[at]))
            continue;
        const std::optional<std::size_t> rank = labelNameRank(attributes[at].name);
        if (rank && rank < labelNameRank("y") && (!named || rank < labelNameRank(attributes[*named].name)))
            named = at;
        if (attributes[at].type == ArffType::Nominal &&
            (at == last || (isWide && !fitsVector(attributes[at]))))
            nominal = at;
    }
    return named ? named : nominal;
}

bool startsSparse(LineWalk lines)
{
    while (lines.next()) {
        if (!lines.line().starts_with('%'))
            return lines.line().starts_with('{');
    }
    return false;
}

constexpr std::size_t inVectorColumn = SIZE_MAX;

/// Makes the columns. @return each attribute's column, or inVectorColumn; that column is the first.
std::vector<std::size_t> layOutArff(Source& source, const ArffHeader& header, const ReadOptions& options,
                                    bool isWide)
{
    std::vector<Column>& columns = source.table.columns;
    const std::optional<std::size_t> label = guessClassAttribute(header, isWide);
    if (isWide) {
        columns.push_back({std::string(vectorColumnName(0))});
        source.declaredRoles[0] = Role::Vector;
    }
    std::vector<std::size_t> places;
    for (const ArffAttribute& attribute : header.attributes) {
        const bool isLabel = places.size() == label;
        if (isWide && !isLabel && fitsVector(attribute) && attribute.name != options.labelColumn &&
            attribute.name != "confidence" && attribute.name != "standard_deviation" &&
            attribute.name != "id") {
            places.push_back(inVectorColumn);
            continue;
        }
        if (columns.size() == limits::columns)
            throw Error("{} has over {} columns. Save it with sparse rows.", shownName(source.path),
                        limits::columns);
        const std::string plain = plainName(attribute.name);
        if (isLabel)
            source.declaredRoles[columns.size()] = Role::Label;
        else if (attribute.type == ArffType::Date || attribute.type == ArffType::Relational)
            source.declaredRoles[columns.size()] = Role::Ignored;
        else if (attribute.type == ArffType::Nominal && !isBookkeepingName(plain) && plain != "id" &&
                 (label || !labelNameRank(attribute.name)))
            source.declaredRoles[columns.size()] = Role::Categorical;
        if (attribute.type == ArffType::Relational)
            warn(source, "The attribute {} holds rows of its own. It is kept, but not learned from.",
                 excerpt(attribute.name));
        places.push_back(columns.size());
        columns.push_back({attribute.name});
    }
    for (const std::string& name : makeNamesUnique(columns))
        warn(source, "Several attributes are called {}. They are numbered.", excerpt(name));
    return places;
}

} // namespace

Match sniffArff(const Probe& probe)
{
    for (LineWalk lines(probe.start); lines.next();) {
        if (lines.line().starts_with('%'))
            continue;
        const QByteArray start =
            QByteArray::fromStdString(std::string(lines.line().substr(0, 11))).toLower().replace('\t', ' ');
        if (start.startsWith("@relation ") || start == "@relation" || start == "@attribute ")
            return Match::Certain;
        break;
    }
    return probe.extension == "arff" ? Match::Likely : Match::No;
}

void readArff(Source& source, const ReadOptions& options, const Progress& progress)
{
    TextFile file(source, options, progress);
    LineWalk lines(file.text());
    const ArffHeader header = readArffHeader(lines, source.path);
    const bool isWide = header.attributes.size() > mostSparseColumns && startsSparse(lines);
    const std::vector<std::size_t> places = layOutArff(source, header, options, isWide);
    std::vector<std::string_view> zeros(source.table.columns.size());
    for (std::size_t at = 0; at < places.size(); ++at) {
        if (places[at] != inVectorColumn)
            zeros[places[at]] = header.attributes[at].zero;
    }

    std::map<std::string, std::vector<std::size_t>> faults;
    const auto note = [&](const std::string& message) {
        if (std::vector<std::size_t>& noted = faults[message];
            noted.empty() || noted.back() != lines.number())
            noted.push_back(lines.number());
    };
    std::map<std::string, std::vector<std::size_t>> unread;
    ArffRow row;
    std::vector<std::string_view> cells;
    while (lines.next()) {
        file.reached(lines.offset(), progress);
        if (lines.line().size() > limits::cellBytes || source.table.rowCount() == limits::rows)
            throw Error("{}, line {}: a file can have {} rows of up to {} MiB. Split it.",
                        shownName(source.path), lines.number(), limits::rows,
                        limits::cellBytes / limits::mebibyte);
        // Short sparse rows can stand for a great many cells.
        if (source.table.rowCount() * zeros.size() > limits::inflated(file.text().size()))
            throw Error(
                "{} has too many cells once its sparse rows are filled in. Split it, or save it as LIBSVM.",
                shownName(source.path));
        if (lines.line().starts_with('%'))
            continue;
        if (const std::string_view fault = readArffRow(lines.line(), places.size(), row); !fault.empty()) {
            unread[fmt::format("The row cannot be read, as {}. Correct it in the file.", fault)].push_back(
                lines.number());
            continue;
        }
        if (row.hasWeight)
            note("The row has a weight, which is not used: every item counts once.");
        cells = zeros;
        std::string pairs;
        for (const auto& [at, text] : row.values) {
            const ArffAttribute& attribute = header.attributes[at];
            if (attribute.type == ArffType::Nominal && !text.empty() && !attribute.values.contains(text))
                note("A value is not among those that its attribute declares. It is kept; check its "
                     "spelling.");
            if (places[at] != inVectorColumn)
                cells[places[at]] = text;
            else if (plainNumber(text))
                pairs += fmt::format("{}{}:{}", pairs.empty() ? "" : " ", at, text);
            else
                note("A value is missing or no number. In a file this wide it counts as 0.");
        }
        if (isWide)
            cells.front() = pairs;
        source.table.append(cells);
    }
    for (const auto& [message, noted] : unread)
        refuseLines(source, noted, message);
    for (const auto& [message, noted] : faults)
        warnOfLines(source, noted, message);
}

} // namespace plateau
