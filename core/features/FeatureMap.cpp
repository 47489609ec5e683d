#include "core/features/FeatureMap.h"

#include "core/base/Parallel.h"
#include "core/data/PackedRows.h"
#include "core/features/CategoryEncoder.h"
#include "core/features/EmbeddingEncoder.h"
#include "core/features/ImageEncoder.h"
#include "core/features/TextEncoder.h"
#include "core/features/VectorEncoder.h"

#include <atomic>
#include <limits>

namespace plateau {
namespace {

constexpr std::size_t rowsPerChunk = 128;

/// The features of a chunk of rows, one row after the other.
struct EncodedChunk
{
    std::vector<Feature> features;
    std::vector<std::size_t> ends;
};

SparseRows joinChunks(std::vector<EncodedChunk> chunks, Eigen::Index rows, Eigen::Index columns)
{
    std::size_t total = 0;
    for (const EncodedChunk& chunk : chunks)
        total += chunk.features.size();
    if (total > std::size_t(std::numeric_limits<std::int32_t>::max()))
        throw Error("The data has over two billion feature values. Split it into smaller files.");
    SparseRows matrix(rows, columns);
    matrix.reserve(Eigen::Index(total));
    Eigen::Index row = 0;
    for (EncodedChunk& chunk : chunks) {
        std::size_t at = 0;
        for (const std::size_t end : chunk.ends) {
            matrix.startVec(row);
            for (; at < end; ++at)
                matrix.insertBack(row, chunk.features[at].index) = chunk.features[at].value;
            ++row;
        }
        chunk = {};
    }
    matrix.finalize();
    return matrix;
}

} // namespace

FeatureMap::FeatureMap(const Table& table, const PictureLoader& pictures, const Progress& progress,
                       Scaling scaling)
    : m_embeddingWidth(table.embeddings.width)
{
    if (m_embeddingWidth > 0) {
        m_encoders.push_back(std::make_shared<EmbeddingEncoder>(table.embeddings));
        return;
    }
    const auto add = [this](std::shared_ptr<const Encoder> encoder) {
        if (encoder->width() > 0)
            m_encoders.push_back(std::move(encoder));
    };
    if (!columnsWith(table.columns, Role::Text).empty())
        add(std::make_shared<TextEncoder>(table, progress,
                                          scaling == Scaling::Topics ? TextEncoder::Reading::Stems
                                                                     : TextEncoder::Reading::Words));
    for (const std::size_t column : columnsWith(table.columns, Role::Image))
        add(std::make_shared<ImageEncoder>(table, column, pictures, scaling, progress));

    // A whole text or picture has length 1; at full scale, each plain column would weigh as much.
    const float weight = m_encoders.empty() ? 1.0F : 0.2F;
    add(std::make_shared<NumberEncoder>(table, scaling, weight));
    for (const std::size_t column : columnsWith(table.columns, Role::Categorical)) {
        progress.check();
        add(std::make_shared<CategoryEncoder>(table, column, weight));
    }
    for (const std::size_t column : columnsWith(table.columns, Role::Vector))
        add(std::make_shared<VectorEncoder>(table, column, weight, progress));
    if (m_encoders.empty())
        throw Error("No column tells the items apart: each is ignored, empty or the same in every row. "
                    "Give a column the role text, numeric, categorical or image.");
}

FeatureMap::FeatureMap(std::span<const Description> states, std::span<const Column> columns)
{
    for (const Description& state : states) {
        const auto& kind = propertyOf<std::string>(state, "kind");
        if (kind == "text")
            m_encoders.push_back(std::make_shared<TextEncoder>(state, columns));
        else if (kind == "image")
            m_encoders.push_back(std::make_shared<ImageEncoder>(state, columns));
        else if (kind == "numeric")
            m_encoders.push_back(std::make_shared<NumberEncoder>(state, columns));
        else if (kind == "categorical")
            m_encoders.push_back(std::make_shared<CategoryEncoder>(state, columns));
        else if (kind == "vector")
            m_encoders.push_back(std::make_shared<VectorEncoder>(state, columns));
        else if (kind == "embedding")
            m_embeddingWidth = m_encoders.emplace_back(std::make_shared<EmbeddingEncoder>(state))->width();
        else
            throw Error("Features of the kind \"{}\" cannot be made from their description.", kind);
    }
}

Dataset FeatureMap::apply(const Table& table, const PictureLoader& pictures, const Progress& progress) const
{
    if (const std::size_t given = table.embeddings.width; given != m_embeddingWidth) {
        if (m_embeddingWidth == 0)
            throw Error("The model does not learn from embeddings. Give them for all the data, or for none.");
        throw Error("The model learns from embeddings of {} numbers, but the other data has {}. Give it "
                    "embeddings that were made in the same way.",
                    m_embeddingWidth, given == 0 ? "none" : std::to_string(given));
    }
    std::size_t width = 0;
    std::size_t filled = 0;
    for (const auto& encoder : m_encoders) {
        width += encoder->width();
        filled += encoder->filled();
    }
    const bool sparse = 4 * filled < width;
    const std::size_t rows = table.rowCount();
    DenseRows dense = allocateRows(sparse ? 0 : Eigen::Index(rows), Eigen::Index(width));
    std::vector<EncodedChunk> chunks((rows + rowsPerChunk - 1) / rowsPerChunk);
    std::atomic<std::size_t> done = 0;

    parallelChunks(rows, rowsPerChunk, [&](std::size_t first, std::size_t end) {
        EncodedChunk& chunk = chunks[first / rowsPerChunk];
        std::vector<std::string_view> cells;
        std::vector<Feature> features;
        if (!sparse)
            dense.middleRows(Eigen::Index(first), Eigen::Index(end - first)).setZero();
        for (std::size_t row = first; row < end; ++row) {
            progress.check();
            table.split(row, cells);
            std::int32_t offset = 0;
            for (const auto& encoder : m_encoders) {
                features.clear();
                encoder->encode({row, cells, pictures, table.embeddings.row(row)}, features);
                for (const Feature& feature : features) {
                    if (!sparse)
                        dense(Eigen::Index(row), offset + feature.index) = feature.value;
                    else if (feature.value != 0)
                        chunk.features.push_back({offset + feature.index, feature.value});
                }
                offset += std::int32_t(encoder->width());
            }
            if (sparse)
                chunk.ends.push_back(chunk.features.size());
        }
        progress.step("Computing features", done += end - first, rows);
    });
    PackedRows::round(dense);
    return sparse ? Dataset(joinChunks(std::move(chunks), Eigen::Index(rows), Eigen::Index(width)))
                  : Dataset(std::move(dense));
}

} // namespace plateau
