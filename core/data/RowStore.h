#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace plateau {

/// A list of byte strings that may be larger than the memory it should take.
///
/// The first `memoryLimit` bytes are simply kept. The rest go to a temporary file without a name, which is
/// mapped; only the few blocks of it that were read last stay in the process. Where there can be no such
/// file, or no room for it, everything is kept.
class RowStore
{
public:
    explicit RowStore(std::size_t memoryLimit = 64 << 20);
    RowStore(RowStore&&) noexcept;
    RowStore& operator=(RowStore&&) noexcept;
    ~RowStore();

    [[nodiscard]] std::size_t size() const { return m_rows.size(); }
    /// The bytes that are in the file.
    [[nodiscard]] std::size_t spilled() const;

    void append(std::string_view bytes);

    /// The view is valid until the next append(). Threads may read at once.
    [[nodiscard]] std::string_view operator[](std::size_t row) const;

private:
    class Spill;

    struct Row
    {
        std::uint32_t block = 0;
        std::uint32_t offset = 0;
        std::size_t size = 0;
    };

    void startBlock(std::size_t size);

    std::size_t m_memoryLeft;
    std::vector<Row> m_rows;
    std::vector<std::vector<char>> m_blocks; ///< Empty where the block is in the file.
    std::unique_ptr<Spill> m_spill;
};

} // namespace plateau
