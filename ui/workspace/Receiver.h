#pragma once

#include "core/lab/Reception.h"
#include "ui/figure/export/Series.h"

#include <QPointer>
#include <QTimer>

#include <deque>

namespace tenscope::ui {

class Document;
class Workspace;

/// The tensors that other programs send: a document for each name, and the versions that it has had.
class Receiver : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t kMostNames = 1024;
    static constexpr std::size_t kMostVersions = 4096;

    struct Version {
        Source source;
        std::uint64_t number;
        std::size_t bytes;
    };

    explicit Receiver(Workspace& workspace);
    ~Receiver() override;

    /// While another window has the socket, this one waits its turn.
    void setListening(bool listens);
    bool hasSocket() const { return m_reception != nullptr; }

    /// The oldest first. Empty for a document that does not follow a name.
    const std::deque<Version>& versionsOf(const Document* document) const;
    /// The place among them of the one that it shows.
    std::size_t placeOf(const Document& document) const;
    /// Showing the last makes it follow those that come.
    void showVersion(Document& document, std::size_t place);

    bool comparesWithPrevious(const Document& document) const;
    void setComparingWithPrevious(Document& document, bool compares);
    /// A picture for each version.
    PictureSeries seriesOf(const Document& document) const;

signals:
    void versionsChanged();

private:
    struct Timeline {
        QPointer<Document> document;
        std::deque<Version> versions;
        std::uint64_t count = 0;
        /// What the sender last asked of the view, and whether that is still to be applied.
        SentView view;
        bool isViewNew = false;
        bool followsLast = true;
        std::stop_source hangUp{std::nostopstate};
    };

    Reception::Host host();
    /// Runs a function on the GUI thread, and waits for it.
    template <class Work>
    auto ask(const Context& context, Work work);

    /// It is called on the threads of the reception.
    void queue(const std::string& name, const ReadResult& tensor, const SentView& view, const Context& context);

    void tryToListen();
    void take(const std::string& name, const ReadResult& tensor, const SentView& view);
    void takeFunction(const Source& function, const std::stop_source& hangUp);
    Timeline& timelineFor(const std::string& name);
    void dropOldVersions();
    void refresh();
    void show(Timeline& timeline, std::size_t place, bool compares);

    Workspace& m_workspace;
    std::map<std::string, Timeline> m_timelines;
    bool m_hasToldOfDropping = false;
    QTimer m_retry;
    QTimer m_refresh;
    std::atomic<std::uint64_t> m_budget;
    std::atomic<int> m_queued = 0;
    std::unique_ptr<Reception> m_reception;
};

} // namespace tenscope::ui
