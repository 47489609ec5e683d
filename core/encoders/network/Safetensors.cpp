#include "core/encoders/network/Safetensors.h"

#include "core/base/Error.h"

#include <Eigen/Core>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>
#include <QtEndian>

#include <algorithm>
#include <cstring>

namespace plateau {

namespace {

template <typename Short>
void widenShorts(const uchar* bytes, std::size_t count, float* out)
{
    for (std::size_t at = 0; at < count; ++at)
        out[at] = float(Eigen::numext::bit_cast<Short>(qFromLittleEndian<std::uint16_t>(bytes + 2 * at)));
}

} // namespace

void Safetensors::Tensor::read(std::size_t first, std::size_t count, float* out) const
{
    if (type == Type::Float32)
        std::memcpy(out, bytes + first * sizeof(float), count * sizeof(float));
    else if (type == Type::Float16)
        widenShorts<Eigen::half>(bytes + 2 * first, count, out);
    else
        widenShorts<Eigen::bfloat16>(bytes + 2 * first, count, out);
}

Safetensors::Safetensors(const QString& path)
    : m_file(path)
{
    if (!QFileInfo(path).isFile() || !m_file.open(QIODevice::ReadOnly))
        throw Error("{} cannot be read. An encoder's folder needs its weights in that file; other formats of "
                    "weights are not read.",
                    path.toStdString());
    constexpr qint64 lengthBytes = 8;
    constexpr quint64 longestHeader = 16 << 20;
    const uchar* const bytes = m_file.size() < lengthBytes ? nullptr : m_file.map(0, m_file.size());
    const quint64 length = bytes == nullptr ? 0 : qFromLittleEndian<quint64>(bytes);
    if (length == 0 || length > longestHeader || qint64(length) > m_file.size() - lengthBytes)
        damaged("it does not begin as a safetensors file does");
    m_header =
        QJsonDocument::fromJson({reinterpret_cast<const char*>(bytes) + lengthBytes, qsizetype(length)})
            .object();
    m_data = bytes + lengthBytes + length;
    m_size = m_file.size() - lengthBytes - qint64(length);
    // A copy that failed leaves a hole of zeros, far longer than any that training leaves.
    constexpr qint64 hole = 512 << 10;
    for (qint64 first = 0; first + hole <= m_size; first += hole) {
        if (std::all_of(m_data + first, m_data + first + hole, [](uchar byte) { return byte == 0; }))
            damaged("a long stretch of it is blank");
    }
}

Safetensors::Tensor Safetensors::tensor(const std::string& name) const
{
    QJsonValue entry = QJsonValue::Undefined;
    // The first BERT models name the two parts of a normalisation as TensorFlow does.
    const QString usual = QString::fromStdString(name);
    const QString older = QString(usual)
                              .replace("LayerNorm.weight", "LayerNorm.gamma")
                              .replace("LayerNorm.bias", "LayerNorm.beta");
    for (const char* prefix : {"", "bert.", "roberta.", "dinov2."}) {
        for (const QString& spelling : {usual, older})
            entry = entry.isObject() ? entry : m_header.value(prefix + spelling);
    }
    if (!entry.isObject())
        damaged(fmt::format("it has no tensor {}", name));

    const QJsonObject fields = entry.toObject();
    const qsizetype type = QStringList{"F32", "F16", "BF16"}.indexOf(fields["dtype"].toString());
    if (type < 0)
        damaged(fmt::format("{} is not of float32, float16 or bfloat16", name));
    const qint64 first = fields["data_offsets"][0].toInteger(-1);
    const qint64 end = fields["data_offsets"][1].toInteger(-1);
    if (first < 0 || end < first || end > m_size)
        damaged("it is cut short");
    const std::size_t valueBytes = Tensor::Type(type) == Tensor::Type::Float32 ? 4 : 2;
    return {Tensor::Type(type), m_data + first, std::size_t(end - first) / valueBytes};
}

std::vector<float> Safetensors::values(const std::string& name, std::size_t size) const
{
    const Tensor found = tensor(name);
    if (found.size != size)
        damaged(fmt::format("{} does not have the size that config.json gives it", name));
    std::vector<float> values(size);
    found.read(0, size, values.data());
    if (!Eigen::Map<const Eigen::VectorXf>(values.data(), Eigen::Index(size)).allFinite())
        damaged(fmt::format("{} holds values that are not numbers", name));
    return values;
}

std::string Safetensors::fingerprint() const
{
    constexpr qint64 places = 256;
    constexpr qint64 bytesEach = 256;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (qint64 place = 0; place < places; ++place) {
        const qint64 first = m_size * place / places;
        hash.addData(QByteArrayView(m_data + first, std::min(bytesEach, m_size - first)));
    }
    return hash.result().toHex().left(16).toStdString();
}

void Safetensors::damaged(const std::string& detail) const
{
    throw Error("{} cannot be used: {}. Get the encoder again, or choose another.",
                m_file.fileName().toStdString(), detail);
}

} // namespace plateau
