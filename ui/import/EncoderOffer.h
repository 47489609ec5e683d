#pragma once

#include <QCheckBox>

namespace plateau {

struct KnownEncoder;
class Table;

/// Recommends the encoder that suits some rows. Hidden if none does.
class EncoderOffer final : public QCheckBox
{
    Q_OBJECT

public:
    EncoderOffer();

    /// It starts ticked only if that downloads nothing.
    void offerFor(const Table& rows);
    /// For Settings::encoder.
    [[nodiscard]] std::string chosen() const;

private:
    const KnownEncoder* m_offered = nullptr;
};

} // namespace plateau
