#pragma once

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTensor.h"

#include <deque>
#include <functional>
#include <map>

namespace minilm
{
using namespace clfold;

/** Steps that run one after another on the scheduler's queue, and the tensors between them. */
class Network
{
public:
    CLTensor *tensor(const TensorShape &shape, const std::vector<float> &values = {});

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
    /** The milliseconds that each kind of step takes in one run, if each kind runs back to back on its own. */
    std::map<std::string, double> profile();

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

/** The mean over ten calls, which are waited for together. */
double milliseconds_per_call(const std::function<void()> &enqueue);
} // namespace minilm
