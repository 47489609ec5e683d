#pragma once

#include <QFile>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace plateau {

/// The unread part of a file or pipe, as far as it has been fetched.
class StreamBuffer
{
public:
    /// "-" is standard input. @throws Error if it cannot be opened, or no line starts at `offset`.
    StreamBuffer(const QString& path, std::uint64_t offset);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] bool isPipe() const { return m_file.isSequential(); }
    /// Valid until the next fetch().
    [[nodiscard]] std::string_view text() const { return {m_bytes.data() + m_begin, m_end - m_begin}; }
    /// Of the start of text().
    [[nodiscard]] std::uint64_t offset() const { return m_fetched - (m_end - m_begin); }
    void consume(std::size_t count) { m_begin += count; }

    /// Appends what has arrived; on a pipe, it waits for that. @return false at the present end.
    /// @throws Error if reading fails, or the file shrank or was replaced.
    bool fetch();
    /// Whether fetch() would return at once, or within a moment.
    [[nodiscard]] bool isReady() const;

    std::function<void()> beforeFetch;

private:
    void checkSameFile() const;

    QFile m_file;
    std::string m_name;
    std::string m_bytes;
    std::size_t m_begin = 0;
    std::size_t m_end = 0;
    std::uint64_t m_fetched = 0;
};

} // namespace plateau
