#pragma once

#include "core/labels/Labels.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;
class QScrollArea;
class QShortcut;

namespace plateau {

class KeyButton;

/// A button and a key for each class. Typing part of a name narrows the buttons down, the arrow keys move
/// among them, and Enter picks. Where classes can be added, the last button offers the typed name as a new
/// one.
class ClassBar final : public QWidget
{
    Q_OBJECT

public:
    explicit ClassBar(QWidget* parent = nullptr);

    enum class NewClasses { Refused, Allowed, Invited };

    /// @param naming Invited keeps the field for a name on show.
    void setClasses(const std::vector<LabelClass>& classes, NewClasses naming = NewClasses::Refused);
    /// Lights one class's button, or none.
    void mark(std::optional<ClassId> id);
    /// Ticks the buttons of these classes, and no others.
    void tick(const ClassSet& classes);

    /// Whether typing a letter should start a search.
    [[nodiscard]] bool takesLetters() const { return needsFinder() || m_naming != NewClasses::Refused; }
    /// Moves the focus to the search field, which then holds `text`.
    void find(const QString& text = {});

signals:
    void chosen(plateau::ClassId id);
    /// A class of this name is wanted, and there is none yet.
    void named(const std::string& name);
    /// The search field has no more use for the focus.
    void searchEnded();

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool needsFinder() const;
    void filter();
    void arrange();
    void select(std::optional<std::size_t> match);
    void choose(std::size_t button);
    void endSearch();
    bool takeDigitKey(const QWidget* receiver, QKeyEvent* press);

    std::vector<LabelClass> m_classes;
    std::vector<KeyButton*> m_buttons;     ///< One for each class, and then the one for a new class.
    std::vector<std::size_t> m_matches;    ///< The buttons on show, best match first.
    std::optional<std::size_t> m_selected; ///< A position in m_matches.
    NewClasses m_naming = NewClasses::Refused;
    std::vector<QShortcut*> m_keys;
    QLineEdit* m_finder;
    QGridLayout* m_grid;
    QScrollArea* m_scroll;
};

} // namespace plateau
