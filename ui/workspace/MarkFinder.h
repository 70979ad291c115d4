#pragma once

#include "core/render/RareMarks.h"

#include <QObject>

namespace tenscope::ui {

class Document;
class Workspace;

/// Takes the view from one rare mark of the current tensor to the next.
class MarkFinder : public QObject {
    Q_OBJECT

public:
    explicit MarkFinder(Workspace& workspace);

    static bool hasMarks(const Document& document);

    /// Without a kind, it goes on with the one before, or starts with the most urgent.
    void goTo(Direction direction, std::optional<RareKind> kind = {});

private:
    void show(RareKind kind, const Selection& cells);

    Workspace& m_workspace;
    std::optional<RareKind> m_kind;
    Selection m_lastShown;
};

} // namespace tenscope::ui
