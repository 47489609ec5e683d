#include "core/project/Project.h"
#include "core/project/file/Database.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/project/intake/Encoding.h"

namespace plateau {

bool Project::mayStoreVectors() const
{
    return !m_now.isWatched || (m_savesDerived && !lockHolder(path()));
}

bool Project::vectorsDue() const
{
    return mayStoreVectors() && settings().encoder != builtInEncoder && settings().encoder != log().encoder();
}

void Project::storeVectors(const VectorBatch& batch)
{
    const bool isWanted =
        batch.blanks.empty() ? vectorsDue() : mayStoreVectors() && batch.encoder == log().encoder();
    if (!isWanted || batch.encoder != settings().encoder)
        return;
    // The last batch adds an event, which only a writer may do. A reader is one for that moment.
    if (m_now.isWatched) {
        Project(path()).storeVectors(batch);
        return refresh();
    }
    write([&] {
        writeVectors(*m_database, batch);
        const StoredVectors stored = storedVectors(*m_database, batch.encoder);
        if (stored.items == labels().items().count() && stored.testRows == m_now.testLabels.size())
            switchFeatures(batch.encoder);
    });
}

void Project::useEmbeddings(const OwnEmbeddings& embeddings, const Progress& progress)
{
    if (std::size_t(embeddings.features->items.rows()) != labels().items().count())
        throw Error("{} was edited in the meantime. Start again.", path().toStdString());
    Settings plain = settings();
    plain.encoder = builtInEncoder;
    write([&] {
        m_database->execute("DELETE FROM embeddings");
        writeEmbeddings(*m_database, "items", embeddings.items, progress);
        writeEmbeddings(*m_database, "test", embeddings.test, progress);
        writeFeatures(*m_database, m_now, *embeddings.features, progress);
        writeSettings(*m_database, plain);
        switchFeatures({});
        guardClaim(log().revision() - 1, plain);
    });
    m_now.settings = plain;
}

/// Within a write.
void Project::switchFeatures(const std::string& encoder)
{
    m_now.log.append({stamped(newFeatures(encoder))});
}

} // namespace plateau
