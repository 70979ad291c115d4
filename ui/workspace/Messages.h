#pragma once

#include "ui/workspace/jobs/ReadTrial.h"

#include <QObject>

namespace tenscope::ui {

/// What the user is to be told. Any part of the window may send these; the message bar and the status bar show them.
class Messages : public QObject {
    Q_OBJECT

public:
    /// Runs an edit that parses what the user typed. If it throws an Error, reports that and returns false.
    bool attempt(const std::function<void()>& edit);

    /// For Job::onError.
    std::function<void(const QString&)> reporter()
    {
        return [this](const QString& message) { emit failed(message); };
    }

    /// Sends noted(), with the name of what they are about before each note. Those that only confirm are left out.
    void note(const QString& name, const std::vector<Note>& notes, const TensorFileSource* about = nullptr);

signals:
    void failed(const QString& message);
    void unreadable(const ReadTrouble& trouble);
    /// The user has started something new, so earlier failures need no longer be shown.
    void failuresOutdated();
    /// What was assumed or left out. An empty list says that earlier notes no longer apply.
    void noted(const QStringList& notes, const std::optional<TensorFileSource>& about = {});
    /// Something worked, or came to nothing. It is shown for a few seconds.
    void mentioned(const QString& text);
};

} // namespace tenscope::ui
