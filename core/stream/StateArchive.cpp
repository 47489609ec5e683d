#include "core/stream/StateArchive.h"

#include "core/base/Error.h"

#include <algorithm>
#include <bit>

namespace plateau {
namespace {

void appendWord(std::string& bytes, std::uint64_t word)
{
    for (int shift = 0; shift < 64; shift += 8)
        bytes += char(word >> shift);
}

std::uint64_t wordAt(std::string_view bytes)
{
    std::uint64_t word = 0;
    for (std::size_t at = 0; at < 8; ++at)
        word |= std::uint64_t(std::uint8_t(bytes[at])) << (8 * at);
    return word;
}

} // namespace

std::uint64_t hashBytes(std::string_view bytes, std::uint64_t salt)
{
    std::uint64_t hash = 0xcbf29ce484222325 ^ (salt * 0x9e3779b97f4a7c15);
    for (const char byte : bytes)
        hash = (hash ^ std::uint8_t(byte)) * 0x100000001b3;
    return hash;
}

StateArchive::StateArchive(std::string_view bytes)
    : m_isReading(true)
{
    require(bytes.size() >= signature.size() + 8 && bytes.starts_with(signature.substr(0, 4)));
    const std::string_view content = bytes.substr(0, bytes.size() - 8);
    require(hashBytes(content) == wordAt(bytes.substr(content.size())));
    if (!content.starts_with(signature))
        throw Error("The stream's state was saved by a newer Plateau. Update Plateau to go on.");
    m_input = content.substr(signature.size());
}

void StateArchive::require(bool isSound) const
{
    if (m_isReading && !isSound)
        throw Error("The stream's saved state is damaged. Go back to a copy, or start the stream again.");
}

std::string StateArchive::sealed() &&
{
    appendWord(m_output, hashBytes(m_output));
    return std::move(m_output);
}

void StateArchive::whole(std::uint64_t& value)
{
    if (!m_isReading) {
        std::uint64_t rest = value;
        for (; rest >= 0x80; rest >>= 7)
            m_output += char(rest | 0x80);
        m_output += char(rest);
        return;
    }
    value = 0;
    for (int shift = 0;; shift += 7) {
        require(!m_input.empty() && shift < 64);
        const auto byte = std::uint8_t(m_input.front());
        m_input.remove_prefix(1);
        value |= std::uint64_t(byte & 0x7f) << shift;
        if (byte < 0x80)
            return;
    }
}

void StateArchive::transfer(double& value)
{
    if (!m_isReading) {
        appendWord(m_output, std::bit_cast<std::uint64_t>(value));
        return;
    }
    require(m_input.size() >= 8);
    value = std::bit_cast<double>(wordAt(m_input));
    m_input.remove_prefix(8);
}

void StateArchive::transfer(std::vector<double>& values)
{
    // Each value follows its distance from the last one; a distance of 0 ends the list.
    std::uint64_t gap = 0;
    if (m_isReading) {
        std::ranges::fill(values, 0.0);
        std::size_t end = 0;
        for (whole(gap); gap != 0; whole(gap)) {
            require(gap <= values.size() - end);
            end += gap;
            transfer(values[end - 1]);
        }
        return;
    }
    for (double& value : values) {
        ++gap;
        if (value != 0) {
            whole(gap);
            transfer(value);
            gap = 0;
        }
    }
    gap = 0;
    whole(gap);
}

} // namespace plateau
