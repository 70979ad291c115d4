#include "ui/shell/dialogs/ReadAsDialog.h"

#include "core/io/Formats.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"
#include "ui/workspace/ReadAsWords.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace tenscope::ui {
namespace {

QLineEdit* optionEdit(const QString& name, const QString& text, const QString& hint)
{
    auto* edit = new QLineEdit(text);
    edit->setObjectName(name);
    edit->setAccessibleName(name);
    edit->setPlaceholderText(hint);
    return edit;
}

QPlainTextEdit* listing(const QString& name)
{
    auto* view = new QPlainTextEdit;
    view->setObjectName(name);
    view->setAccessibleName(name);
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    view->setFont(fixedFont());
    return view;
}

QString textOfColumns(const std::vector<std::string>& columns)
{
    QStringList names;
    std::ranges::transform(columns, std::back_inserter(names), toQt);
    return names.join(u',');
}

/// For a box whose first choice leaves it to the content, and whose second means true.
int placeOfAnswer(std::optional<bool> answer)
{
    return answer ? 2 - int{*answer} : 0;
}

std::optional<bool> answerIn(const QComboBox& box)
{
    return box.currentIndex() == 0 ? std::nullopt : std::optional(box.currentIndex() == 1);
}

QString textOfBase(const std::vector<int>& base)
{
    QStringList digits;
    for (const int first : base) {
        digits.append(QString::number(first));
    }
    return digits.join(u',');
}

} // namespace

ReadAsDialog::ReadAsDialog(QWidget* window, Workspace& workspace, TensorFileSource source)
    : QDialog(window), m_source(std::move(source)), m_others(m_source.options), m_trial(workspace.jobs()),
      m_format(choiceBox(tr("format"), tr("What kind of file it is"), {})),
      m_member(choiceBox(tr("member"), tr("The array or file to read from the archive"), {})),
      m_base(optionEdit(tr("base"), textOfBase(m_source.options.base), tr("0 or 1, or one per mode like 1,1,0"))),
      m_value(optionEdit(tr("value"), toQt(m_source.options.value), tr("a column, or none to count rows"))),
      m_skip(optionEdit(tr("skip"), textOfColumns(m_source.options.skip), tr("columns to leave out"))),
      m_shape(optionEdit(tr("shape"), m_source.options.shape ? toQt(m_source.options.shape->toString()) : QString(),
                         tr("like 20x20x43"))),
      m_header(
          choiceBox(tr("header"), tr("Whether a header row names the columns"), {"as its content says", "yes", "no"})),
      m_labels(choiceBox(tr("labels"), tr("Whether to use the .map files in its folder"), namesOf(kYesOrNo))),
      m_duplicates(
          choiceBox(tr("duplicates"), tr("What becomes of entries that share a cell"), namesOf(kDuplicateRules))),
      m_gaps(choiceBox(tr("gaps"), tr("What becomes of a table's rows that lack a field"), namesOf(kGapRules))),
      m_dates(choiceBox(tr("dates"), tr("How a table spells dates such as 1/3/2024"),
                        {"as its content says", kDateOrders[0].name, kDateOrders[1].name})),
      m_memberName(plainLabel(tr("member"))), m_lines(listing(tr("In the file"))),
      m_entries(listing(tr("As read, sorted"))), m_picture(plainLabel()), m_headline(plainLabel({}, "heading")),
      m_details(plainLabel())
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Read %1 As").arg(fromPath(m_source.path.filename())));
    resize(QSize(860, 600).boundedTo(window->size() - QSize(20, 40)));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_open = buttons->addButton(tr("Read"), QDialogButtonBox::AcceptRole);
    m_open->setObjectName(m_open->text());
    m_details->setWordWrap(true);
    m_details->setAlignment(Qt::AlignTop);
    m_details->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_details->setObjectName(tr("Outcome"));
    m_entries->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_lines->setPlaceholderText(tr("The file holds no text."));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 16, 16, 14);
    grid->setSpacing(8);
    grid->addLayout(makeForm(), 0, 0, 1, 2);
    grid->addWidget(plainLabel(m_lines->objectName(), "faint"), 1, 0);
    grid->addWidget(plainLabel(m_entries->objectName(), "faint"), 1, 1);
    grid->addWidget(m_lines, 2, 0, 2, 1);
    grid->addWidget(m_columns, 2, 0, 2, 1);
    grid->addWidget(m_picture, 2, 1);
    grid->addWidget(m_entries, 3, 1);
    grid->addWidget(m_headline, 4, 0, 1, 2);
    grid->addWidget(m_details, 5, 0, 1, 2);
    grid->addWidget(buttons, 6, 0, 1, 2);
    grid->setRowStretch(3, 1);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 1);
    connectColumns();

    connect(&m_trial, &ReadTrial::membersFound, this, &ReadAsDialog::showMembers);
    connect(&m_trial, &ReadTrial::previewed, m_lines, &QPlainTextEdit::setPlainText);
    connect(&m_trial, &ReadTrial::succeeded, this,
            [this](const QString& format, const QString& headline, const QString& entries, const QStringList& notes) {
                m_entries->setPlainText(entries);
                showOutcome(format + QStringLiteral("  ·  ") + headline, notes.join(u'\n'), true);
            });
    connect(&m_trial, &ReadTrial::failed, this, [this](const ReadTrouble& trouble) {
        m_entries->setPlainText(trouble.excerpt);
        const QString place = fromPath(m_source.path) + QStringLiteral(": ");
        showOutcome(trouble.needsMember ? tr("Pick a member") : tr("It cannot be read this way"),
                    trouble.needsMember ? QString() : QString(trouble.message).remove(place), false);
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &workspace] {
        if (workspace.messages().attempt([&] { workspace.opener().readAs(m_source, chosen().options); })) {
            accept();
        }
    });
    m_trial.findMembers(m_source.path);
    tryChosen();
}

void ReadAsDialog::connectColumns()
{
    constexpr int kPictureSide = 128;
    m_columns->hide();
    m_picture->setFixedHeight(kPictureSide);
    m_picture->setAlignment(Qt::AlignCenter);
    connect(&m_trial, &ReadTrial::drawn, this, [this](QImage thumbnail) {
        thumbnail.setDevicePixelRatio(2);
        m_picture->setPixmap(QPixmap::fromImage(thumbnail));
    });
    connect(&m_trial, &ReadTrial::columnsFound, this, [this](const ColumnChoices& columns) {
        m_columns->showColumns(columns);
        m_columns->setHidden(columns.uses.empty());
        m_lines->setVisible(columns.uses.empty());
    });
    connect(m_columns, &ColumnGrid::chosen, this, [this](std::size_t column, ColumnUse use) {
        m_others = m_columns->columns().with(column, use, m_others);
        m_format->setCurrentIndex(m_format->findData(toQt(m_others.format)));
        m_value->setText(toQt(m_others.value));
        m_skip->setText(textOfColumns(m_others.skip));
        tryChosen();
    });
}

QLayout* ReadAsDialog::makeForm()
{
    m_format->addItem(tr("as its content says"), QString());
    for (const Format& format : formats()) {
        m_format->addItem(QStringLiteral("%1 – %2").arg(toQt(format.name), toQt(format.help)), toQt(format.name));
    }
    m_format->setMaxVisibleItems(20);
    m_format->setCurrentIndex(std::max(m_format->findData(toQt(m_source.options.format)), 0));
    m_member->addItem(toQt(m_source.options.member), toQt(m_source.options.member));
    m_member->setMaxVisibleItems(20);
    m_duplicates->setCurrentText(toQt(nameOf(kDuplicateRules, m_source.options.duplicates)));

    m_header->setCurrentIndex(placeOfAnswer(m_source.options.header));
    m_labels->setCurrentIndex(m_source.options.labels ? 0 : 1);
    m_gaps->setCurrentIndex(int{m_source.options.skipsGaps});
    m_dates->setCurrentIndex(placeOfAnswer(m_source.options.isDayFirst));

    m_pause.setSingleShot(true);
    m_pause.setInterval(250);
    connect(&m_pause, &QTimer::timeout, this, &ReadAsDialog::tryChosen);
    auto* form = new QGridLayout;
    form->setHorizontalSpacing(12);
    form->setColumnStretch(1, 1);
    form->setColumnStretch(3, 1);
    // The member has the first row to itself, and the others come two to a row.
    for (int place = 0;
         QWidget * field : std::initializer_list<QWidget*>{m_member, m_format, m_header, m_base, m_value, m_shape,
                                                           m_skip, m_duplicates, m_labels, m_gaps, m_dates}) {
        const bool wide = field == m_member;
        form->addWidget(wide ? m_memberName : plainLabel(field->objectName()), place / 4, place % 4);
        form->addWidget(field, place / 4, (place % 4) + 1, 1, wide ? 3 : 1);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        place += wide ? 4 : 2;
        if (auto* edit = qobject_cast<QLineEdit*>(field)) {
            connect(edit, &QLineEdit::textEdited, &m_pause, qOverload<>(&QTimer::start));
        } else {
            connect(static_cast<QComboBox*>(field), &QComboBox::activated, this, &ReadAsDialog::tryChosen);
        }
    }
    m_format->view()->setMinimumWidth(m_format->view()->sizeHintForColumn(0) + 12);
    m_memberName->hide();
    m_member->hide();
    return form;
}

TensorFileSource ReadAsDialog::chosen() const
{
    const auto typed = [](const QLineEdit* edit) { return edit->text().trimmed().toStdString(); };
    return {m_source.path,
            {m_format->currentData().toString().toStdString(),
             typed(m_base).empty() ? std::vector<int>() : parseBase(typed(m_base)),
             typed(m_shape).empty() ? std::nullopt : std::optional(Shape::parse(typed(m_shape))),
             kDuplicateRules[m_duplicates->currentIndex()].value, typed(m_value),
             m_member->currentData().toString().toStdString(), answerIn(*m_header), parseColumns(typed(m_skip)),
             m_labels->currentIndex() == 0, m_others.chunkBytes, m_others.time, m_others.words, false,
             kGapRules[m_gaps->currentIndex()].value, answerIn(*m_dates)}};
}

void ReadAsDialog::tryChosen()
{
    m_entries->clear();
    m_picture->clear();
    try {
        m_trial.start(chosen());
        showOutcome(tr("Reading…"), {}, true);
    } catch (const Error& error) {
        showOutcome(tr("It cannot be read this way"), toQt(error.what()), false);
    }
}

void ReadAsDialog::showMembers(const std::vector<Member>& members)
{
    if (members.size() < 2) {
        return;
    }
    m_member->clear();
    for (const Member& member : members) {
        m_member->addItem(toQt(member.name) + QStringLiteral("   ") + toQt(member.summary), toQt(member.name));
    }
    m_member->setPlaceholderText(tr("%n to pick from", nullptr, m_member->count()));
    m_member->setCurrentIndex(m_member->findData(toQt(m_source.options.member)));
    m_memberName->show();
    m_member->show();
    m_member->setFocus();
}

void ReadAsDialog::showOutcome(const QString& headline, const QString& details, bool good)
{
    m_headline->setText(headline);
    m_details->setText(inReadAsWords(details).remove(QStringLiteral(" in Read As")));
    m_open->setEnabled(good);
}

} // namespace tenscope::ui
