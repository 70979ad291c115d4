#pragma once

#include "tests/support/Tensors.h"

#include <QJsonObject>

namespace tenscope::test {

struct Outcome {
    /// -1 for a crash.
    int status;
    QByteArray out;
    QString error;

    QJsonObject json() const;
};

/// Runs a script in the scratch folder, with the shipped program on its path and without a display. It stops at the
/// first command that fails.
Outcome runScript(const Scratch& scratch, const QString& script, const QByteArray& input = {});

/// The fenced blocks in that language, on a page of the manual such as "docs/steps.md".
QStringList examplesOn(const QString& page, const QString& language);

} // namespace tenscope::test
