#include "core/io/json/XmlRecords.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/XmlWalk.h"
#include "core/io/json/Json.h"
#include "core/io/json/JsonWrappers.h"

#include <map>
#include <set>
#include <utility>

namespace plateau {
namespace {

/// The names of an element and of one that stands in it more than once, anywhere in the file.
using XmlRepeats = std::set<std::pair<std::string, std::string>>;

void findRepeats(const JsonNode& node, XmlRepeats& repeats)
{
    std::set<std::string_view> seen;
    for (const JsonNode& member : node.children) {
        if (!seen.insert(member.key).second)
            repeats.emplace(node.key, member.key);
        findRepeats(member, repeats);
    }
}

/// Makes a list even of a lone one, so that all records have the same columns.
void gatherRepeats(JsonNode& node, const XmlRepeats& repeats)
{
    std::map<std::string, std::size_t> places;
    for (JsonNode& member : std::exchange(node.children, {})) {
        gatherRepeats(member, repeats);
        if (!repeats.contains({node.key, member.key})) {
            node.children.push_back(std::move(member));
            continue;
        }
        const auto [place, isNew] = places.try_emplace(std::exchange(member.key, {}), node.children.size());
        if (isNew)
            node.children.push_back({JsonNode::Kind::Array, place->first, {}, {}});
        node.children[place->second].children.push_back(std::move(member));
    }
}

/// Ends the current element. Adds all the text in it to `outer`.
JsonNode nodeOfElement(XmlWalk& xml, QString& outer)
{
    JsonNode node{JsonNode::Kind::Object, xml.name().toUtf8().toStdString(), {}, {}};
    for (const QXmlStreamAttribute& attribute : xml.attributes())
        node.children.push_back({JsonNode::Kind::String,
                                 attribute.name().toUtf8().toStdString(),
                                 attribute.value().toUtf8().toStdString(),
                                 {}});
    const std::size_t attributes = node.children.size();
    qsizetype seen = 0;
    bool hasOwnText = false;
    const auto noteOwnText = [&](const QString& text) {
        hasOwnText = hasOwnText || !QStringView(text).sliced(seen).trimmed().isEmpty();
    };
    const QString whole = xml.text([&](QString& text) {
        noteOwnText(text);
        node.children.push_back(nodeOfElement(xml, text));
        seen = text.size();
    });
    noteOwnText(whole);
    outer += whole;
    // Elements within a text only mark it up.
    if (hasOwnText || node.children.empty()) {
        JsonNode text{
            JsonNode::Kind::String, attributes == 0 ? node.key : "text", whole.trimmed().toStdString(), {}};
        if (attributes == 0)
            return text;
        node.children.resize(attributes);
        node.children.push_back(std::move(text));
    }
    return node;
}

std::size_t bytesOfValues(std::span<const JsonNode> nodes)
{
    std::size_t bytes = 0;
    for (const JsonNode& node : nodes)
        bytes += node.text.size() + bytesOfValues(node.children);
    return bytes;
}

} // namespace

Match sniffXmlRecords(const Probe& probe)
{
    const bool isNamed = probe.extension == "xml" || probe.extension == "rss" || probe.extension == "atom";
    return isNamed && trimmed(probe.start).starts_with('<') &&
                   probe.start.find("<!DOCTYPE") == std::string::npos
               ? Match::Likely
               : Match::No;
}

void readXmlRecords(Source& source, const ReadOptions& options, const Progress& progress)
{
    const FileBytes file(source.path, progress);
    if (file.view().size() > limits::wholeFileBytes)
        throw Error("{} is past the limit of {} MiB for XML. Split it, or save it as JSON Lines.",
                    shownName(source.path), limits::wholeFileBytes / limits::mebibyte);
    XmlWalk xml(source.path, file.view(), progress);
    QString text;
    JsonNode root = xml.next() ? nodeOfElement(xml, text) : JsonNode();
    XmlRepeats repeats;
    findRepeats(root, repeats);
    gatherRepeats(root, repeats);
    const std::size_t bytes = bytesOfValues({&root, 1});
    std::vector<JsonNode> records = unwrapJson(std::move(root), source, options);
    if (options.sheet.empty() && (records.size() < 2 || 2 * bytesOfValues(records) < bytes))
        throw Error(
            "{} is no list of items: it is XML, but not mostly one element that repeats. Save the items "
            "as CSV, with a row for each.",
            shownName(source.path));
    readRecords(source, options, [&](const std::function<void(JsonNode)>& add) {
        for (JsonNode& record : records)
            add(std::move(record));
    });
}

} // namespace plateau
