#pragma once

#include <QFile>
#include <QJsonObject>

#include <cstddef>
#include <string>
#include <vector>

namespace plateau {

/// A file of named tensors. It is mapped, so only what is read takes memory. Threads can share it.
class Safetensors
{
public:
    /// One tensor of float32, float16 or bfloat16, as rows of its last dimensions. Valid while its file is.
    struct Tensor
    {
        enum class Type { Float32, Float16, Brain16 };

        Type type = Type::Float32;
        const uchar* bytes = nullptr;
        std::size_t size = 0;

        /// `count` values from position `first` on.
        void read(std::size_t first, std::size_t count, float* out) const;
    };

    /// @throws Error if it is missing or damaged.
    explicit Safetensors(const QString& path);

    /// The name may have a prefix in the file, as it has in a model that was fine-tuned ("bert.").
    /// @throws Error if there is no such tensor of numbers.
    [[nodiscard]] Tensor tensor(const std::string& name) const;
    /// @throws Error unless it has `size` values, all finite.
    [[nodiscard]] std::vector<float> values(const std::string& name, std::size_t size) const;
    /// The same for the same weights, and all but surely another after any training.
    [[nodiscard]] std::string fingerprint() const;

    [[noreturn]] void damaged(const std::string& detail) const;

private:
    QFile m_file;
    QJsonObject m_header;
    const uchar* m_data = nullptr;
    qint64 m_size = 0;
};

} // namespace plateau
