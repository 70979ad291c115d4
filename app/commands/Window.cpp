#include "app/QtApplication.h"
#include "app/commands/Commands.h"
#include "app/flags/SourceFlags.h"
#include "core/recipe/cache/ColumnCache.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Theme.h"
#include "ui/workspace/settings/Preferences.h"

namespace tenscope::app {

Action declareWindow(const Flags& flags, const std::vector<std::string>& sources,
                     const std::optional<MemoryBudget>& budget, const std::optional<Numbering>& numbering)
{
    auto reading = std::make_shared<SourceFlags>();
    reading->declare(flags);
    auto mustReceive = std::make_shared<bool>();
    flags.toggle("--receive", "Open the window only if it can receive tensors; the clients start it this way",
                 *mustReceive);
    return [reading, mustReceive, &sources, &budget, &numbering](Console& console) {
        const QtApplication application(QtApplication::Use::Window);
        ui::applyTheme(ui::savedTheme());
        setUserNumbering(numbering.value_or(ui::savedNumbering()));
        ui::Workspace workspace(budget);
        ColumnCache::Options caching = ColumnCache::Options::fromEnvironment();
        caching.leastTime = std::chrono::seconds(console.context().columnCache != nullptr ? 0 : 1);
        caching.defers = true;
        workspace.jobs().useDisk(caching.mostBytes > 0 ? std::make_shared<ColumnCache>(caching) : nullptr);
        ui::MainWindow window(workspace);
        workspace.receiver().setListening(ui::savedListening());
        if (*mustReceive && !workspace.receiver().hasSocket()) {
            throw UsageError(ui::savedListening()
                                 ? "the window cannot listen at " + printable(windowSocketPath().string())
                                 : "receiving is turned off, in the window's File menu");
        }
        window.show();
        for (const std::string& source : sources) {
            workspace.messages().attempt([&] {
                const Recipe recipe = reading->recipeFor(source, console.context());
                const bool isSaved = !reading->addsSteps();
                reading->allowsCommands() ? workspace.open(recipe, isSaved)
                                          : workspace.opener().openAsking(recipe, isSaved);
            });
        }
        // After Ctrl+C in the terminal, leaving the event loop in the usual way ends the commands and drafts that are
        // under way.
        QTimer interruptions;
        QObject::connect(&interruptions, &QTimer::timeout, [&] {
            if (console.context().stop.stop_requested()) {
                QCoreApplication::exit();
            }
        });
        interruptions.start(250);
        QCoreApplication::exec();
    };
}

} // namespace tenscope::app
