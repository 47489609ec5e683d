#pragma once

#include <QDialog>

class QCheckBox;

namespace plateau {

class Notice;
class PathField;

/// Asks for a file of new items, and where to write them with the model's predictions.
class PredictDialog : public QDialog
{
    Q_OBJECT

public:
    /// @param needsEmbeddings also ask for the new items' embeddings.
    PredictDialog(const QString& suggestedOutput, bool needsEmbeddings, QWidget* parent = nullptr);

    [[nodiscard]] QString dataPath() const;
    [[nodiscard]] QString embeddingsPath() const;
    [[nodiscard]] QString outputPath() const;
    void offerProbabilities();
    [[nodiscard]] bool wantsProbabilities() const;

    void accept() override;

private:
    PathField* m_data;
    PathField* m_embeddings;
    PathField* m_output;
    QCheckBox* m_probabilities;
    Notice* m_notice;
    QString m_agreedToReplace;
};

} // namespace plateau
