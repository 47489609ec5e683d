#include "core/project/rescue/TableCopy.h"

#include "core/project/file/Schema.h"

#include <QScopeGuard>
#include <fmt/ranges.h>

#include <array>
#include <map>

namespace plateau {

TableCopy::TableCopy(const Database& source, Database& target, const std::string& table)
    : m_read(source, fmt::format("SELECT rowid, * FROM {} WHERE rowid >= ? ORDER BY rowid", table))
    , m_write(target, fmt::format("INSERT OR IGNORE INTO {} VALUES ({})", table,
                                  fmt::join(std::vector(m_read.columnCount() - 1, '?'), ", ")))
{
}

bool TableCopy::step()
{
    constexpr std::size_t bytesPerLock = 1 << 20;
    constexpr std::size_t costOfRow = 256;
    const auto unlock = qScopeGuard([&] { m_read.reset(); });
    m_read.bind(m_next);
    for (std::size_t bytes = 0; bytes < bytesPerLock;) {
        if (!m_read.next())
            return false;
        if (m_read.integer(0) < m_next)
            throw DamageError("The rows of a table are out of order. Rescue the project.");
        m_write.runWithRowOf(m_read);
        m_next = m_read.integer(0) + 1;
        bytes += m_read.bytes(m_read.columnCount() - 1).size() + costOfRow;
    }
    return true;
}

bool TableCopy::salvage()
{
    // Far more rows than several pages hold.
    constexpr int longestGap = 100'000;
    bool isWhole = true;
    for (int failures = 0; failures < longestGap;) {
        const std::int64_t start = m_next;
        try {
            if (!step())
                break;
        } catch (const DamageError&) {
            isWhole = false;
            failures = m_next == start ? failures + 1 : 0;
            ++m_next;
        }
    }
    return isWhole;
}

std::vector<std::string> tablesOf(const Database& database)
{
    std::vector<std::string> tables;
    for (Statement query(database, "SELECT name FROM sqlite_schema WHERE type = 'table'"); query.next();)
        tables.emplace_back(query.bytes(0));
    return tables;
}

bool copyWhileInUse(Database& source, Database& target, const std::function<bool()>& goesOn)
{
    const std::vector<std::string> growing{"items",          "test_items", "embeddings",
                                           "feature_chunks", "vectors",    "events"};
    const auto featuresNow = [&] {
        return std::array{source.integer("SELECT sum(crc) FROM feature_checksums"),
                          source.integer("SELECT count(*) FROM events WHERE kind = 'restart'")};
    };
    const auto features = featuresNow();
    createSchema(target);
    bool isWhole = true;
    target.transaction([&] {
        std::map<std::string, TableCopy> copies;
        for (const std::string& table : tablesOf(target))
            copies.try_emplace(table, source, target, table);
        for (const std::string& table : growing) {
            while (isWhole && copies.at(table).step())
                isWhole = goesOn();
        }
        source.execute("BEGIN");
        const auto unlock = qScopeGuard([&] { source.execute("COMMIT"); });
        for (auto& [table, copy] : copies) {
            while (isWhole && copy.step()) {
            }
        }
        isWhole = isWhole && featuresNow() == features;
    });
    return isWhole;
}

} // namespace plateau
