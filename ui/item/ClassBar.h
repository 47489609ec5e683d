#pragma once

#include "core/labels/Labels.h"

#include <QWidget>

#include <functional>

class QGridLayout;
class QLabel;
class QLineEdit;
class QScrollArea;
class QShortcut;

namespace plateau {

class KeyButton;

/// A button and a key for each class. Typing part of a name narrows the buttons down, the arrow keys move
/// among them, and Enter picks. Where classes can be added, the last button offers the typed name as a new
/// one. Many classes get small buttons, by name, and a row above them may hold the likeliest.
class ClassBar final : public QWidget
{
    Q_OBJECT

public:
    explicit ClassBar(QWidget* parent = nullptr);

    enum class NewClasses { Refused, Allowed, Invited };

    /// More classes than this count as many.
    static constexpr std::size_t mostOnKeys = 15;

    /// @param naming Invited keeps the field for a name on show.
    /// @param digits the keys of the likely classes. If there are any, no class keeps a digit that it was
    /// given in passing; see LikelyKeys.
    void setClasses(const std::vector<LabelClass>& classes, NewClasses naming = NewClasses::Refused,
                    const QString& digits = {});
    /// Puts these classes on the digits, by name.
    void offer(const ClassSet& likely);
    /// Lets the buttons of many classes take what a large window has to spare.
    void setRoomy(bool roomy) { m_roomy = roomy; }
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
    void addKey(const QString& key, const std::function<void()>& pick);
    void makeLikelyButtons();
    void filter();
    void arrange();
    void select(std::optional<std::size_t> match);
    void choose(std::size_t button);
    void endSearch();
    bool takeDigitKey(const QWidget* receiver, QKeyEvent* press);

    std::vector<LabelClass> m_given;
    std::vector<LabelClass> m_classes; ///< In the order of their buttons.
    QString m_digits;
    std::vector<KeyButton*> m_likelyButtons; ///< One for each digit.
    std::vector<std::size_t> m_likely;       ///< Positions in m_classes.
    bool m_roomy = false;
    std::vector<KeyButton*> m_buttons;     ///< One for each class, and then the one for a new class.
    std::vector<std::size_t> m_matches;    ///< The buttons on show, best match first.
    std::optional<std::size_t> m_selected; ///< A position in m_matches.
    NewClasses m_naming = NewClasses::Refused;
    std::vector<QShortcut*> m_keys;
    QGridLayout* m_likelyGrid;
    QLabel* m_noneLikely;
    QLineEdit* m_finder;
    QGridLayout* m_grid;
    QScrollArea* m_scroll;
};

} // namespace plateau
