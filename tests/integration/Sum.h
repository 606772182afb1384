#pragma once

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/harness/Routines.h"

namespace clfold::validation
{
/** A sum of ones, long enough to be split, in a context and on a queue of the test's choice. */
class Sum
{
public:
    static constexpr size_t length = 300000;

    explicit Sum(const cl::Context &context = CLScheduler::get().context())
    {
        std::vector<float> ones(length, 1);
        _input.allocator()->init(dense({length}, elements[0]));
        _output.allocator()->init(dense({1}, elements[0]));
        _input.allocator()
            ->import_memory({context, CL_MEM_COPY_HOST_PTR, length * sizeof(float), ones.data()})
            .throw_if_error();
        _output.allocator()
            ->import_memory({context, CL_MEM_COPY_HOST_PTR, sizeof(float), ones.data()})
            .throw_if_error();
    }

    void configure(const CLCompileContext &context = CLKernelLibrary::get().get_compile_context())
    {
        function.configure(context, &_input, &_output, {ReductionOperation::SUM});
    }

    CLBlastStatusCode call_routine(cl::CommandQueue &queue)
    {
        return clfold_asum_strided_batched(CLBlastPrecisionSingle, length, _output.cl_buffer()(), 0,
                                           _input.cl_buffer()(), 0, 1, 0, 1, &queue(), nullptr);
    }

    /** Reads the result, and leaves 0 in its place. */
    float take(const cl::CommandQueue &queue = CLScheduler::get().queue())
    {
        float result = 0;
        const float zero = 0;
        queue.enqueueReadBuffer(_output.cl_buffer(), CL_TRUE, 0, sizeof(float), &result);
        queue.enqueueWriteBuffer(_output.cl_buffer(), CL_TRUE, 0, sizeof(float), &zero);
        return result;
    }

    bool runs_right()
    {
        function.run();
        return take() == length;
    }

    CLReduce function;

private:
    CLTensor _input;
    CLTensor _output;
};

inline const cl::Device &device()
{
    return CLKernelLibrary::get().get_device();
}

/** Gives a variable a value for a while. */
template <typename T>
class Setting
{
public:
    Setting(T &variable, T value) : _variable(variable), _before(std::exchange(variable, std::move(value))) {}
    Setting(const Setting &) = delete;
    Setting &operator=(const Setting &) = delete;
    ~Setting() { _variable = std::move(_before); }

private:
    T &_variable;
    T _before;
};
} // namespace clfold::validation
