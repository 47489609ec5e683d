#pragma once

#include "core/labels/Labels.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;
class QScrollArea;
class QShortcut;

namespace plateau {

class KeyButton;

/// A button and a key for each class. Where classes outnumber the keys, typing part of a name narrows the
/// buttons down, the arrow keys move among them, and Enter picks.
class ClassBar final : public QWidget
{
    Q_OBJECT

public:
    explicit ClassBar(QWidget* parent = nullptr);

    void setClasses(const std::vector<LabelClass>& classes);
    /// Lights one class's button, or none.
    void mark(std::optional<ClassId> id);
    /// Ticks the buttons of these classes, and no others.
    void tick(const ClassSet& classes);

    /// Whether some class has no key, so that typing a letter should start a search.
    [[nodiscard]] bool needsFinder() const;
    /// Moves the focus to the search field, which then holds `text`.
    void find(const QString& text = {});

signals:
    void chosen(plateau::ClassId id);
    /// The search field has no more use for the focus.
    void searchEnded();

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void filter();
    void arrange();
    void select(std::size_t match);
    void choose(ClassId id);
    void endSearch();
    bool takeDigitKey(const QWidget* receiver, QKeyEvent* press);

    std::vector<LabelClass> m_classes;
    std::vector<KeyButton*> m_buttons;  ///< One for each class.
    std::vector<std::size_t> m_matches; ///< The classes on show, best match first.
    std::size_t m_selected = 0;         ///< A position in m_matches.
    std::vector<QShortcut*> m_keys;
    QLineEdit* m_finder;
    QGridLayout* m_grid;
    QScrollArea* m_scroll;
};

} // namespace plateau
