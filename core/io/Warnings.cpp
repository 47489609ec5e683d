#include "core/io/Warnings.h"

#include "core/io/files/FileBytes.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace plateau {

void warnOfLines(Source& source, std::span<const std::size_t> lines, std::string_view message, Remedy remedy)
{
    constexpr std::size_t singly = 10;
    constexpr std::size_t mostRanges = 1000;
    for (const std::size_t line : lines.first(std::min(singly, lines.size())))
        source.warnings.push_back({line, std::string(message), remedy});
    if (lines.size() <= singly)
        return;

    std::string list;
    std::size_t next = singly;
    for (std::size_t ranges = 0; next < lines.size() && ranges < mostRanges; ++ranges) {
        list += fmt::format("{}{}", ranges == 0 ? "" : ", ", lines[next]);
        const std::size_t first = next++;
        while (next < lines.size() && lines[next] == lines[next - 1] + 1)
            ++next;
        if (next - first > 1)
            list += fmt::format("-{}", lines[next - 1]);
    }
    if (next < lines.size())
        list += fmt::format(" and {} more", lines.size() - next);
    source.warnings.push_back(
        {lines[singly],
         fmt::format("{} This holds for {} lines in all; the rest are {}.", message, lines.size(), list),
         remedy});
}

void refuseLines(const Source& source, std::span<const std::size_t> lines, std::string_view message)
{
    if (!lines.empty())
        throw Error("{}, line {}: {}{}", shownName(source.path), lines.front(), message,
                    lines.size() == 1
                        ? ""
                        : fmt::format(" This holds for {} lines; the next are {}.", lines.size(),
                                      fmt::join(lines.subspan(1, std::min<std::size_t>(lines.size() - 1, 10)),
                                                ", ")));
}

void refuseUnlessSlip(Source& source, std::span<const std::size_t> lines, std::string_view message)
{
    // A line break within a record spoils two lines.
    const bool isOneRow = lines.size() == 1 || (lines.size() == 2 && lines[1] == lines[0] + 1);
    if (!isOneRow || source.table.rowCount() < 2 || source.table.rowCount() >= previewRows)
        refuseLines(source, lines, message);
    warnOfLines(source, lines, fmt::format("{} It was held back.", message));
}

std::string excerptList(std::span<const std::string> names)
{
    std::string list;
    for (const std::string& name : names.first(std::min<std::size_t>(names.size(), 30)))
        list += (list.empty() ? "" : ", ") + excerpt(name);
    return names.size() > 30 ? list + " and so on" : list;
}

std::string excerpt(std::string_view text)
{
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80)
        --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](char c) { return c == Table::separator || (c & 0xe0) == 0; }, ' ');
    shown.erase(shown.find_last_not_of(' ') + 1);
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "…" : "");
}

} // namespace plateau
