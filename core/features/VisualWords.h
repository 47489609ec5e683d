#pragma once

#include "core/base/Description.h"
#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/features/Picture.h"

namespace plateau {

/// A bag of visual words: whitened 6 × 6 colour patches, matched softly against a learned dictionary, and
/// averaged over each quarter of the picture and over its middle.
class VisualWords
{
public:
    /// Learns `words` words by spherical k-means. With `halved`, pictures are first shrunk by half, so that a
    /// patch covers twice as much of them.
    VisualWords(std::span<const Picture> pictures, bool halved, Eigen::Index words, const Progress& progress);
    explicit VisualWords(const Description& state);

    /// Two values a word (it, and its negative) for each of the five regions.
    [[nodiscard]] Eigen::RowVectorXf describe(const Picture& picture) const;
    [[nodiscard]] Description state() const;

private:
    bool m_halved;
    DenseRows m_filters; ///< Whitening and dictionary in one: a column a word.
    Eigen::RowVectorXf m_offsets;
};

} // namespace plateau
