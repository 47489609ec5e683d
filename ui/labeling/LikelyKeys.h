#pragma once

#include "core/project/review/LikelyClasses.h"
#include "ui/session/Job.h"

namespace plateau {

class Workspace;

/// Decides which classes the digits stand for, in a project that has many. Once an item has its classes, they
/// stay while it is on screen, so that no key changes under a finger.
class LikelyKeys final : public QObject
{
    Q_OBJECT

public:
    /// @param wanted a checkable action that turns it on and off.
    LikelyKeys(Workspace& workspace, QAction* wanted, QObject* parent);

    /// Those from 1 to 9 that nobody chose as a class's key. Empty if the classes keep their keys.
    [[nodiscard]] const QString& digits();
    /// One for each digit, or none.
    [[nodiscard]] const ClassSet& classesFor(ItemId item);

signals:
    /// Either may now give something else.
    void changed();

private:
    void followModel();

    Workspace& m_workspace;
    QAction* m_wanted;
    bool m_isWanted = false; ///< By that action, and by the goal.
    Job m_job;
    std::optional<LikelyClasses> m_likely; ///< Nothing until the project's model has been looked for.
    std::shared_ptr<const Round> m_round;  ///< That it is, or is being, made from.
    std::vector<LabelClass> m_classes;     ///< That the next three are for.
    QString m_digits;
    ItemId m_item = -1;
    ClassSet m_offered;
};

} // namespace plateau
