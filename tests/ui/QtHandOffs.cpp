// Qt is not built with ThreadSanitizer, which therefore takes each hand-off to or from a thread pool for a race.
// These stand in front of the Qt 6.4 functions that hand off, and declare the order that those promise, and no more.
#ifdef __SANITIZE_THREAD__

#include <QThreadPool>

#include <cstdarg>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

template <class Signature>
Signature* original(const char* symbol)
{
    return reinterpret_cast<Signature*>(dlsym(RTLD_NEXT, symbol));
}

/// It reads nothing of its own before it has acquired the slot.
struct OrderedSlot : QtPrivate::QSlotObjectBase {
    explicit OrderedSlot(QSlotObjectBase* slot) : QSlotObjectBase(&act), inner(slot) {}

    static void act(int what, QSlotObjectBase* self, QObject* receiver, void** arguments, bool* /*equal*/)
    {
        __tsan_acquire(self);
        auto* ordered = static_cast<OrderedSlot*>(self);
        if (what == Call) {
            ordered->inner->call(receiver, arguments);
            __tsan_release(self);
        } else if (what == Destroy) {
            ordered->inner->destroyIfLastRef();
            delete ordered;
        }
    }

    QSlotObjectBase* inner;
};

} // namespace

bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* ret)
{
    auto* ordered = new OrderedSlot(slot);
    __tsan_release(ordered);
    return original<bool(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv")(
        object, ordered, type, ret);
}

void QThreadPool::start(std::function<void()> functionToRun, int priority)
{
    struct OrderedWork : QRunnable {
        void run() override
        {
            __tsan_acquire(this);
            std::exchange(work, {})();
            __tsan_release(pool);
        }

        std::function<void()> work;
        QThreadPool* pool = nullptr;
    };
    auto* ordered = new OrderedWork;
    ordered->work = std::move(functionToRun);
    ordered->pool = this;
    __tsan_release(ordered);
    start(ordered, priority);
}

bool QThreadPool::waitForDone(int msecs)
{
    const bool done = original<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi")(this, msecs);
    __tsan_acquire(this);
    return done;
}

/// QProcess clones a child that shares its memory. The sanitizer's own `clone` would take that for a fork, and go deaf
/// to the locks of the parent's thread.
extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept
{
    va_list more;
    va_start(more, argument);
    int* handle = va_arg(more, int*);
    va_end(more);
    return original<int(int (*)(void*), void*, int, void*, ...)>("__clone")(run, stack, flags, argument, handle,
                                                                            nullptr, nullptr);
}

/// What these libraries do within themselves is ordered by locks that cannot be seen either.
extern "C" const char* __tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so\ncalled_from_lib:libQt6Gui.so\ncalled_from_lib:libglib-2.0.so\n"
           "called_from_lib:libQt6Test.so\n";
}

#endif
