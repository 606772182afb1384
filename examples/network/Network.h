#pragma once

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTensor.h"

#include <deque>
#include <functional>

namespace example
{
using namespace clfold;

struct Floats
{
    TensorShape shape;
    std::vector<float> values;
};

Floats read_floats(const std::string &folder, const std::string &name);

/** Steps that run one after another on the scheduler's queue, and the tensors between them. */
class Network
{
public:
    CLTensor *tensor(const TensorShape &shape, const std::vector<float> &values = {});

    CLTensor *load(const std::string &folder, const std::string &name);

    /** Validates a layer now, and configures it with the others. Tensors go to validate() as their infos. */
    template <typename Function, typename... Arguments>
    void add(const std::string &kind, Arguments... arguments)
    {
        Function::validate(described(arguments)...).throw_if_error();
        auto function = std::make_shared<Function>();
        _configurations.emplace_back([=] { function->configure(arguments...); });
        add_step(kind, [=] { function->run(); });
    }
    void add_step(const std::string &kind, std::function<void()> enqueue)
    {
        _steps.emplace_back(kind, std::move(enqueue));
    }

    void configure();
    /** Enqueues every step, and does not wait. */
    void run();
    /** The milliseconds of a run, which is @p what, and of each kind of step in it if each runs back to back on its
     * own. */
    void print_profile(const char *what);

private:
    static const ITensorInfo *described(CLTensor *tensor) { return tensor->info(); }
    template <typename T>
    static T described(T argument)
    {
        return argument;
    }

    std::deque<CLTensor> _tensors;
    std::vector<std::function<void()>> _configurations;
    std::vector<std::pair<std::string, std::function<void()>>> _steps;
};

/** An example's main(). @p run returns whether the results were right, and @p script is the usual way to start it. */
int run_on_folder(int argc, char **argv, const char *script, bool (*run)(const std::string &folder));
} // namespace example
