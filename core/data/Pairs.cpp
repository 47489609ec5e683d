#include "core/data/Pairs.h"

#include "core/data/Cells.h"

#include <algorithm>
#include <charconv>

namespace plateau {

std::optional<double> plainNumber(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    return exactNumber<double>(text);
}

std::string_view readPairs(std::string_view text, std::vector<Pair>& pairs)
{
    const auto isGap = [](char c) { return c == ' ' || c == '\t'; };
    const char* const end = text.data() + text.size();
    std::string_view bad;
    pairs.clear();
    for (const char* at = std::find_if_not(text.data(), end, isGap); at != end;) {
        const char* const stop = std::find_if(at, end, isGap);
        std::int32_t index = 0;
        const auto [colon, fault] = std::from_chars(at, stop, index);
        const bool hasIndex = fault == std::errc() && index >= 0 && colon != stop && *colon == ':';
        const std::string_view written = hasIndex ? std::string_view(colon + 1, stop) : std::string_view();
        if (const std::optional<double> value = plainNumber(written))
            pairs.push_back({index, *value, written});
        else if (bad.empty())
            bad = {at, stop};
        at = std::find_if_not(stop, end, isGap);
    }
    if (!std::ranges::is_sorted(pairs, {}, &Pair::index))
        std::ranges::stable_sort(pairs, {}, &Pair::index);
    if (const auto twice = std::ranges::adjacent_find(pairs, {}, &Pair::index); twice != pairs.end()) {
        const std::string_view value = std::next(twice)->text;
        const auto colon = std::size_t(value.data() - text.data()) - 1;
        const std::size_t start = text.find_last_of(" \t", colon) + 1;
        if (bad.empty())
            bad = text.substr(start, colon + 1 + value.size() - start);
        pairs.erase(std::ranges::unique(pairs, {}, &Pair::index).begin(), pairs.end());
    }
    return bad;
}

} // namespace plateau
