#pragma once

#include "core/base/Progress.h"
#include "core/data/Table.h"
#include "core/encoders/Precision.h"
#include "core/features/ItemVectors.h"

#include <QString>

#include <memory>

namespace plateau {

class Network;
struct ModelFolder;

/// Turns texts or pictures into vectors of length 1, on all cores. Read-only, so threads can share it.
class PretrainedEncoder
{
public:
    /// It downloads nothing. @throws Error if the encoder is not here, is damaged, or is of another family.
    explicit PretrainedEncoder(std::string encoder, Precision precision = Precision::Quick);
    ~PretrainedEncoder();

    /// The same, but the last one is kept in memory for the next call.
    [[nodiscard]] static std::shared_ptr<const PretrainedEncoder> shared(const std::string& encoder,
                                                                         const Progress& progress = {});

    /// Role::Text or Role::Image.
    [[nodiscard]] Role role() const;
    [[nodiscard]] std::size_t width() const;
    /// Tells these weights and settings from others in the same folder.
    [[nodiscard]] const std::string& fingerprint() const { return m_fingerprint; }

    /// @throws Error if none of the columns is of its role.
    void checkSuits(std::span<const Column> columns) const;

    /// A vector for each input: a text, or a picture's path. One that is empty gets zeros.
    /// @throws Error if a picture cannot be read; Cancelled.
    [[nodiscard]] Embeddings encode(std::span<const std::string> inputs, const Progress& progress = {}) const;
    /// The same for rows: their text columns together, or their first picture.
    [[nodiscard]] Embeddings encode(const Table& rows, const QString& imageFolder,
                                    const Progress& progress = {}) const;
    /// The same, with the vectors of the classes' names if it reads text.
    [[nodiscard]] ItemVectors itemVectors(const Table& rows, const QString& imageFolder,
                                          std::span<const std::string> classes,
                                          const Progress& progress = {}) const;

private:
    std::string m_name;
    std::unique_ptr<const ModelFolder> m_model;
    std::unique_ptr<const Network> m_network;
    std::string m_fingerprint;
};

} // namespace plateau
