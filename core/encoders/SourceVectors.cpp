#include "core/encoders/SourceVectors.h"

#include "core/data/GivenLabels.h"
#include "core/encoders/Download.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/encoders/Recommendation.h"
#include "core/labels/Labels.h"
#include "core/loop/Settings.h"

namespace plateau {

std::string prepareEncoder(const std::string& chosen, const Table& rows, const Progress& progress)
{
    std::string encoder = resolvedEncoder(encoderNamed(chosen), rows);
    if (encoder == builtInEncoder)
        return encoder;
    if (const KnownEncoder* known = findEncoder(encoder);
        known && columnsWith(rows.columns, known->role).empty())
        throw Error("The encoder {} reads {}, and no column has the role {}. Choose another encoder.",
                    encoder, known->reads, roleName(known->role));
    try {
        fetchEncoder(encoder, progress);
    } catch (const Error& error) {
        throw Error("{} To do without an encoder, choose builtin.", error.what());
    }
    PretrainedEncoder::shared(encoder, progress)->checkSuits(rows.columns);
    return encoder;
}

std::optional<ItemVectors> sourceVectors(const std::string& encoder, const Source& source,
                                         const Progress& progress)
{
    if (encoder == builtInEncoder)
        return std::nullopt;
    std::vector<std::string> classes = givenLabels(source.table).classes;
    if (classes.size() > classLimit)
        classes.clear();
    return PretrainedEncoder::shared(encoder, progress)
        ->itemVectors(source.table, imageFolderOf(source), classes, progress);
}

} // namespace plateau
