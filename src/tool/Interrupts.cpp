#include "src/tool/Interrupts.h"

#include "src/core/Files.h"

#include <csignal>
#include <thread>

namespace clfold::tool
{
void tidy_up_on_signals()
{
    std::signal(SIGXFSZ, SIG_IGN); // the write fails instead
    sigset_t ending;
    sigemptyset(&ending);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
        if (struct sigaction action = {}; sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&ending, number);
    // Every later thread, the driver's too, then leaves them to this one.
    pthread_sigmask(SIG_BLOCK, &ending, nullptr);
    const auto wait = [ending] {
        int number = 0;
        sigwait(&ending, &number);
        detail::abandon_drafts();
        std::signal(number, SIG_DFL);
        pthread_sigmask(SIG_UNBLOCK, &ending, nullptr);
        std::raise(number);
    };
    std::thread(wait).detach();
}
} // namespace clfold::tool
