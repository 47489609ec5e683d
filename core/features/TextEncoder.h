#pragma once

#include "core/base/Progress.h"
#include "core/data/Table.h"
#include "core/features/Encoder.h"
#include "core/features/Vocabulary.h"

namespace plateau {

/// All the text columns together, as unit-length tf-idf: (1 + ln count) × idf, where
/// idf = 1 + ln((1 + rows) / (1 + rows with the term)), halved for a pair of words.
class TextEncoder final : public Encoder
{
public:
    /// Stems cuts words to six letters, gives pairs their full weight, and counts the first of several
    /// columns, a title, twice. It is never stored or exported.
    enum class Reading { Words, Stems };

    TextEncoder(const Table& table, const Progress& progress, Reading reading = Reading::Words);
    TextEncoder(const Description& state, std::span<const Column> columns);

    [[nodiscard]] std::size_t width() const override { return m_idf.size(); }
    [[nodiscard]] std::size_t filled() const override { return 1; }
    void encode(const EncoderInput& input, std::vector<Feature>& features) const override;
    [[nodiscard]] Description describe(std::span<const Column> columns) const override;
    [[nodiscard]] FeatureOrigin originOf(std::size_t feature) const override
    {
        return {.term = m_vocabulary.terms()[feature]};
    }

private:
    std::vector<std::size_t> m_columns;
    Vocabulary m_vocabulary;
    std::vector<float> m_idf;
    Reading m_reading = Reading::Words;
};

/// The terms of a text: its words, each pair of neighbouring words ("new york"), and for a word with
/// digits their number ("#4"), as few phone numbers or prices occur twice.
void forEachTerm(std::string_view text, TextEncoder::Reading reading,
                 const std::function<void(std::string_view)>& visit);

} // namespace plateau
