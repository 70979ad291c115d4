#pragma once

#include "core/io/Members.h"
#include "core/io/tables/ColumnChoices.h"
#include "core/recipe/Loading.h"
#include "ui/workspace/jobs/JobRunner.h"

#include <QImage>
#include <QStringList>

namespace tenscope::ui {

/// A file that could not be read as it was asked for.
struct ReadTrouble {
    TensorFileSource source;
    QString message;
    /// The offending line among its neighbors; empty if no line is at fault.
    QString excerpt = {};
    bool needsMember = false;

    /// Finds the line, which takes another pass through the file as far as that.
    static ReadTrouble of(const TensorFileSource& source, const Error& error, const Context& context);
};

/// Reads a file with one set of options after another, to show what each would give.
class ReadTrial : public QObject {
    Q_OBJECT

public:
    explicit ReadTrial(JobRunner& jobs) : m_jobs(jobs) {}

    void findMembers(const std::filesystem::path& path);

    /// Supersedes the trial before it.
    void start(const TensorFileSource& source);

signals:
    void membersFound(const std::vector<Member>& members);
    /// The first lines, numbered. It comes at once, and is empty for a binary file.
    void previewed(const QString& lines);
    /// It has no columns unless the file is a table.
    void columnsFound(const ColumnChoices& columns);
    void drawn(const QImage& thumbnail);
    /// `entries` are the first few.
    void succeeded(const QString& format, const QString& headline, const QString& entries, const QStringList& notes);
    void failed(const ReadTrouble& trouble);

private:
    JobRunner& m_jobs;
};

} // namespace tenscope::ui
