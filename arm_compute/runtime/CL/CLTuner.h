#pragma once

#include "arm_compute/runtime/CL/ICLTuner.h"

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace clfold
{
/** How long the search for one layer's plan may go on: 2, 10 or 60 seconds. */
enum class CLTunerMode
{
    EXHAUSTIVE,
    NORMAL,
    RAPID
};

/** Finds faster plans for the functions that are configured while the scheduler has it, and remembers them.
 *  It searches during configure(), on tensors and a queue of its own. Safe from several threads. */
class CLFOLD_API CLTuner : public ICLTuner
{
public:
    /** Without @p tune_new_kernels it only applies what it has loaded. */
    CLTuner(bool tune_new_kernels = true) : _tune_new_kernels(tune_new_kernels) {}
    CLTuner(const CLTuner &) = delete;
    CLTuner &operator=(const CLTuner &) = delete;
    /** Leaves the scheduler, if that still has it. */
    ~CLTuner() override;

    void set_tune_new_kernels(bool tune_new_kernels) { _tune_new_kernels = tune_new_kernels; }
    bool tune_new_kernels() const { return _tune_new_kernels; }
    void set_tuner_mode(CLTunerMode mode);
    /** No new candidate is started after this time, for each layer. */
    void set_time_budget(std::chrono::duration<double> budget) { _budget = budget; }

    /** Adds a file's layers. Throws, and changes nothing, if it is damaged or was tuned on another device.
     *  If the scheduler is not set up yet, the device is checked by the first configure(). */
    void load_from_file(const std::string &path);
    /** Writes all the layers that it knows, or throws and leaves the file as it was. If that is a tuning for this
     *  device, its other layers stay: another process may be adding them. */
    bool save_to_file(const std::string &path) const;

    void choose(detail::Request &request) override;

private:
    bool _tune_new_kernels;
    std::chrono::duration<double> _budget = std::chrono::seconds(10);
    mutable std::mutex _mutex;
    std::string _device;
    std::map<std::string, std::map<std::string, uint64_t, std::less<>>> _layers;
};
} // namespace clfold
