#pragma once

#include "core/data/Table.h"
#include "core/stream/Centre.h"

namespace plateau {

/// Turns rows into sparse vectors without looking ahead. Numbers come first, standardised by their running
/// mean and deviation and clipped at ±5; a missing one is the mean. Words, categories and the indices of
/// vectors are hashed into the buckets that follow.
class StreamFeatures
{
public:
    /// @param isScaled takes numbers as they stand.
    /// @throws Error if no column can be learned from.
    StreamFeatures(std::span<const Column> columns, std::size_t buckets, bool isScaled);

    [[nodiscard]] std::size_t dimension() const { return m_numbers.size() + m_slots.size(); }
    [[nodiscard]] std::size_t unreadCells() const { return m_unreadCells; }

    /// @param isNew lets the row join the running statistics.
    void encode(std::span<const std::string_view> cells, bool isNew, std::vector<StreamEntry>& x);
    void transfer(StateArchive& archive);

private:
    struct Number
    {
        std::size_t column = 0;
        bool decimalComma = false;
        double count = 0;
        double mean = 0;
        double squares = 0; ///< Of the differences from the mean.
    };

    double standardised(Number& number, std::string_view cell, bool isNew);
    void put(std::size_t bucket, double value, std::vector<StreamEntry>& x);
    void putHashed(std::string_view word, std::size_t column, double value, std::vector<StreamEntry>& x);
    void putVector(std::string_view cell, std::vector<StreamEntry>& x);

    bool m_isScaled;
    std::vector<Number> m_numbers;
    std::vector<std::size_t> m_texts;
    std::vector<std::size_t> m_categories;
    std::vector<std::size_t> m_vectors;
    std::vector<std::uint32_t> m_slots; ///< For each bucket, its place in the row at hand plus 1, or 0.
    std::size_t m_unreadCells = 0;
};

} // namespace plateau
