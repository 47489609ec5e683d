#pragma once

#include "core/data/Event.h"
#include "core/data/Items.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace plateau {

struct LabelClass
{
    ClassId id = 0; ///< Also picks its colour.
    std::string name;
    std::string key; ///< "1" to "9" and "0" for the first ten classes; empty for the others.

    bool operator==(const LabelClass&) const = default;
};

/// Where an item stands.
struct Mark
{
    enum class State { Open, Labeled, Later, Excluded };

    ItemId item = -1;
    State state = State::Open;
    Target target = 0;
    Reason reason = Reason::Chosen;
    std::size_t event = 0; ///< The position in the log of the event that set it.
};

/// The classes and labels that a run of events adds up to.
class Labels
{
public:
    explicit Labels(std::shared_ptr<const Items> items);

    /// Undo and redo are the log's business; those events change nothing here.
    void apply(const Event& event, std::size_t position);

    [[nodiscard]] const Items& items() const { return *m_items; }
    [[nodiscard]] const std::vector<LabelClass>& classes() const { return m_classes; }
    [[nodiscard]] const LabelClass* findClass(ClassId id) const;
    [[nodiscard]] const LabelClass* findClass(std::string_view name) const;
    /// The class's position in classes().
    [[nodiscard]] std::optional<std::size_t> classIndex(ClassId id) const;

    /// The item's own label or exclusion; failing that, the mark that it shares with its exact duplicates.
    [[nodiscard]] Mark markOf(ItemId item) const;

    /// One mark for each item that an event has named, in the order in which they were first named.
    [[nodiscard]] const std::vector<Mark>& marks() const { return m_marks; }

private:
    void setMark(const Mark& mark);

    std::shared_ptr<const Items> m_items;
    std::vector<LabelClass> m_classes;
    std::vector<Mark> m_marks;
    std::vector<std::int32_t> m_own;    ///< By item: a position in m_marks, or -1.
    std::vector<std::int32_t> m_shared; ///< By original: the position of the mark that its duplicates share.
};

} // namespace plateau
