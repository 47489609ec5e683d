#include "core/encoders/PretrainedEncoder.h"

#include "core/base/Cached.h"
#include "core/base/Parallel.h"
#include "core/data/Cells.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/encoders/network/Network.h"
#include "core/io/images/Pictures.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QRegularExpression>

namespace plateau {

namespace {

std::unique_ptr<const ModelFolder> openModel(const std::string& encoder)
{
    const KnownEncoder* known = findEncoder(encoder);
    if (known && !encoderIsHere(encoder))
        throw Error("The encoder {} is needed for this, and is not on this computer. Download it first.",
                    encoder);
    if (!encoderIsHere(encoder))
        throw Error("The encoder's folder {} is needed for this, and is not on this computer. Put it there, "
                    "or choose another encoder.",
                    encoder);
    const QString folder = encoderFolder(encoder);
    QString damaged;
    // Hugging Face's cache links the weights to a file that is named after its checksum.
    const QFileInfo weights(folder + "/model.safetensors");
    const QString linked = QFileInfo(weights.symLinkTarget()).fileName();
    if (known)
        damaged = firstUnsoundFile(*known, folder);
    else if (linked.contains(QRegularExpression("^[0-9a-f]{64}$")) &&
             !hasChecksum(weights.filePath(), {.bytes = weights.size(), .sha256 = linked.toStdString()}))
        damaged = weights.filePath();
    if (!damaged.isEmpty())
        throw Error("{} is damaged: its checksum is wrong. Download the encoder again.",
                    damaged.toStdString());
    return std::make_unique<ModelFolder>(folder);
}

std::string fingerprintOf(const ModelFolder& model, const Network& network)
{
    const std::string variant = network.variant();
    const QByteArray hash = QCryptographicHash::hash(QByteArrayView(variant), QCryptographicHash::Sha256);
    return model.weights.fingerprint() + (variant.empty() ? "" : '-' + hash.toHex().left(8).toStdString());
}

std::string inputOf(const Table& rows, std::size_t row, Role role, const QString& imageFolder)
{
    std::string input;
    for (const std::size_t column : columnsWith(rows.columns, role)) {
        const std::string_view cell = rows.cell(row, column);
        if (role == Role::Image)
            return isMissing(cell) ? std::string() : picturePath(imageFolder, cell).toStdString();
        if (!trimmed(cell).empty())
            input.append(input.empty() ? "" : "\n").append(cell);
    }
    return input;
}

} // namespace

PretrainedEncoder::PretrainedEncoder(std::string encoder, Precision precision)
    : m_name(std::move(encoder))
    , m_model(openModel(m_name))
    , m_network(role() == Role::Text ? textNetwork(*m_model, findEncoder(m_name), precision)
                                     : pictureNetwork(*m_model, precision))
    , m_fingerprint(fingerprintOf(*m_model, *m_network))
{
}

PretrainedEncoder::~PretrainedEncoder() = default;

std::shared_ptr<const PretrainedEncoder> PretrainedEncoder::shared(const std::string& encoder,
                                                                   const Progress& progress)
{
    struct Loaded
    {
        QDateTime changed;
        std::shared_ptr<const PretrainedEncoder> encoder;
    };
    static Cached<Loaded> last;
    const QDateTime changed = QFileInfo(encoderFolder(encoder) + "/model.safetensors").lastModified();
    const auto fits = [&](const Loaded& kept) {
        return kept.encoder->m_name == encoder && kept.changed == changed;
    };
    const auto load = [&] {
        return std::make_shared<const Loaded>(
            Loaded{changed, std::make_shared<const PretrainedEncoder>(encoder)});
    };
    return last.get(progress, fits, load)->encoder;
}

Role PretrainedEncoder::role() const
{
    return m_model->shape.family == TransformerShape::Family::Bert ? Role::Text : Role::Image;
}

std::size_t PretrainedEncoder::width() const
{
    return m_network->width();
}

void PretrainedEncoder::checkSuits(std::span<const Column> columns) const
{
    if (columnsWith(columns, role()).empty())
        throw Error("The encoder {} reads {}, and no column has the role {}. Choose another encoder, or give "
                    "a column that role.",
                    m_name, role() == Role::Text ? "text" : "pictures", roleName(role()));
}

Embeddings PretrainedEncoder::encode(std::span<const std::string> inputs, const Progress& progress) const
{
    DenseRows vectors = m_network->vectors(inputs, progress);
    if (!vectors.allFinite())
        m_model->weights.damaged("it gives values that are not numbers");
    for (std::size_t at = 0; role() == Role::Image && at < inputs.size(); ++at) {
        if (!inputs[at].empty() && vectors.row(Eigen::Index(at)).isZero(0))
            m_model->weights.damaged("it gives nothing but zeros");
    }
    vectors.array().colwise() /= Eigen::ArrayXf(vectors.rowwise().norm().array().max(1e-20F));
    return {width(), {vectors.data(), vectors.data() + vectors.size()}};
}

Embeddings PretrainedEncoder::encode(const Table& rows, const QString& imageFolder,
                                     const Progress& progress) const
{
    checkSuits(rows.columns);
    // Enough to keep every core busy, and few enough for the progress to move.
    const std::size_t together = threadCount() * (role() == Role::Text ? 128 : 8);
    Embeddings all{width()};
    all.values.reserve(rows.rowCount() * width());
    for (std::size_t first = 0; first < rows.rowCount(); first += together) {
        progress.step("Encoding", first, rows.rowCount());
        std::vector<std::string> inputs;
        for (std::size_t row = first; row < std::min(rows.rowCount(), first + together); ++row)
            inputs.push_back(inputOf(rows, row, role(), imageFolder));
        const Embeddings part = encode(inputs, progress);
        all.values.insert(all.values.end(), part.values.begin(), part.values.end());
    }
    return all;
}

ItemVectors PretrainedEncoder::itemVectors(const Table& rows, const QString& imageFolder,
                                           std::span<const std::string> classes,
                                           const Progress& progress) const
{
    ItemVectors vectors{.role = role(), .items = encode(rows, imageFolder, progress)};
    for (std::size_t at = 0; role() == Role::Text && at < classes.size(); ++at)
        vectors.classNames[classes[at]] = encode(classes.subspan(at, 1), progress).values;
    return vectors;
}

} // namespace plateau
