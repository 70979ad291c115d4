#include "ui/workspace/TensorGrid.h"

#include "core/recipe/Caption.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"
#include "ui/workspace/Workspace.h"

#include <QScopedValueRollback>

namespace tenscope::ui {

TensorGrid::TensorGrid(Workspace& workspace) : m_workspace(workspace)
{
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &TensorGrid::draw);
    connect(&workspace, &Workspace::documentsChanged, &m_soon, qOverload<>(&QTimer::start));
    connect(&workspace, &Workspace::currentChanged, &m_soon, qOverload<>(&QTimer::start));
    connect(&workspace, &Workspace::aboutToClose, this, [this](const Document* document) {
        m_captions.erase(document);
        if (const auto member = m_members.extract(document)) {
            disconnect(member.mapped().following);
            m_members.size() < 2 ? end() : emit membersChanged();
        }
    });
}

bool TensorGrid::isShown() const
{
    return contains(m_workspace.current()) && members().size() > 1;
}

std::vector<Document*> TensorGrid::members() const
{
    std::vector<Document*> documents = m_workspace.documents();
    std::erase_if(documents, [this](const Document* document) { return !contains(document); });
    return documents;
}

void TensorGrid::toggle(Document* document)
{
    std::vector<Document*> documents = isShown() ? members() : std::vector{m_workspace.current()};
    if (std::erase(documents, document) == 0) {
        documents.push_back(document);
    }
    show(documents.size() > 1 ? documents : std::vector<Document*>());
    if (!documents.empty() && std::ranges::count(documents, m_workspace.current()) == 0) {
        m_workspace.setCurrent(documents.front());
    }
}

void TensorGrid::show(const std::vector<Document*>& documents)
{
    for (const auto& [document, member] : std::exchange(m_members, {})) {
        disconnect(member.following);
    }
    if (documents.size() > GridShape::kMostPanels) {
        emit m_workspace.messages().mentioned(
            tr("Only the first %1 tensors are shown side by side").arg(GridShape::kMostPanels));
    }
    for (Document* document : std::span(documents).first(std::min(documents.size(), GridShape::kMostPanels))) {
        m_members[document] = {document->recipe().view, connect(document, &Document::recipeChanged, this,
                                                                [this, document] { follow(document); })};
    }
    if (m_members.empty()) {
        m_workspace.jobs().stop({this, Lane::Purpose::Frame});
        m_scene.reset();
    }
    m_soon.start();
    emit membersChanged();
}

void TensorGrid::setFigure(const FigureOptions& figure, const std::vector<Document*>& documents)
{
    m_figure = figure;
    for (std::size_t place = 0; place < documents.size(); ++place) {
        m_captions.erase(documents[place]);
        if (!figure.captions.empty()) {
            m_captions[documents[place]] = figure.captions[std::min(place, figure.captions.size() - 1)];
        }
    }
    m_soon.start();
}

Recipe TensorGrid::recipe() const
{
    const std::vector<Document*> documents = members();
    std::vector<Recipe> panels;
    std::ranges::transform(documents, std::back_inserter(panels), &Document::shownRecipe);
    Recipe all = Recipe::ofPanels(std::move(panels));
    const FigureOptions own = std::exchange(all.figure, m_figure);
    std::tie(all.figure.modeNames, all.figure.captions) = std::pair(own.modeNames, std::vector<std::string>());
    all.figure.bare = false;
    all.figure.grid = m_figure.grid.rows * m_figure.grid.columns < documents.size() ? GridShape() : m_figure.grid;
    if (std::ranges::any_of(documents, [this](const Document* document) { return m_captions.contains(document); })) {
        all.figure.captions = captionsOf(all);
        for (std::size_t place = 0; place < documents.size(); ++place) {
            if (const auto caption = m_captions.find(documents[place]); caption != m_captions.end()) {
                all.figure.captions[place] = caption->second;
            }
        }
    }
    return all;
}

LoadedTensor TensorGrid::loaded() const
{
    const std::vector<Document*> documents = members();
    LoadedTensor all = documents.front()->loaded();
    std::ranges::transform(std::span(documents).subspan(1), std::back_inserter(all.morePanels), &Document::loaded);
    return all;
}

std::vector<std::shared_ptr<EntrySupply>> TensorGrid::supplies() const
{
    std::vector<std::shared_ptr<EntrySupply>> all;
    std::ranges::transform(members(), std::back_inserter(all),
                           [](Document* document) { return document->indexer().cache(); });
    return all;
}

void TensorGrid::setSurface(const Surface& surface)
{
    if (std::exchange(m_surface, surface) != surface) {
        m_soon.start();
    }
}

void TensorGrid::follow(Document* changed)
{
    m_soon.start();
    const View now = changed->view();
    const View before = std::exchange(m_members.at(changed).view, now);
    if (m_isFollowing || !isShown() || before.rowMode != now.rowMode || before.columnMode != now.columnMode) {
        return;
    }
    const QScopedValueRollback following(m_isFollowing, true);
    const auto lengthsOf = [](const Document& document) {
        const Shape& shape = document.tensor().shape();
        const auto along = [&](std::size_t mode) { return mode < shape.order() ? shape[mode] : 1; };
        return std::pair(along(document.view().rowMode), along(document.view().columnMode));
    };
    for (Document* other : members()) {
        if (View view = other->view();
            other != changed && now.colors != before.colors && view.colors == before.colors) {
            view.colors = now.colors;
            other->setView(view);
        }
        if (other != changed && now.viewport != before.viewport && lengthsOf(*other) == lengthsOf(*changed)) {
            other->setViewport(now.viewport);
        }
    }
}

void TensorGrid::draw()
{
    if (!isShown() || m_surface.size.isEmpty()) {
        return;
    }
    const std::vector<Document*> documents = members();
    const auto work =
        [this, wanted = recipe(), tensors = loaded().withoutReading(), indexes = supplies(), surface = m_surface,
         drawn = std::vector<QPointer<Document>>(documents.begin(), documents.end())](const JobContext& context) {
            const auto scene =
                std::static_pointer_cast<const GridScene>(sceneOf(wanted, tensors, surface, context, indexes));
            context.deliver([this, scene, drawn, title = toQt(titleOf(wanted))] {
                std::tie(m_scene, m_drawn, m_title) = std::tie(scene, drawn, title);
                std::ranges::for_each(members(), [](Document* document) { document->indexer().catchUp(); });
                emit sceneChanged();
            });
        };
    const auto onError = [this](const QString& message) {
        m_scene.reset();
        emit sceneChanged();
        emit m_workspace.messages().failed(message);
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Frame}, {tr("Drawing"), Job::Earlier::Finish, work, onError});
}

} // namespace tenscope::ui
