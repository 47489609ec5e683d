#pragma once

#include <QString>

#include <vector>

namespace plateau {

/// A fully labeled data set that is built into the program.
struct Sample
{
    QString name; ///< "clothes", "definitions" or "tumours".
    QString title;
    QString description; ///< One sentence.
    QString credit;      ///< Who made and labelled it, and its licence.
};

/// The first is the one to show a newcomer: a person can label it by eye.
[[nodiscard]] std::vector<Sample> samples();

/// Writes a sample into `folder`, unless it is there already.
/// @return the path to give to readSource().
/// @throws Error.
QString unpackSample(const QString& name, const QString& folder);

} // namespace plateau
