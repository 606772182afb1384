#include "src/routines/Call.h"

#include "src/describe/TensorChecks.h"

namespace clfold::routines
{
using namespace detail;

namespace
{
/** Not a string, so that keeping a reason cannot fail. */
thread_local std::array<char, 4096> last_error{};

/** Of a call that can be timed, until it is taken. */
thread_local cl::Event first_event;

CLBlastStatusCode failure(int status, std::string_view reason)
{
    last_error[reason.copy(last_error.data(), last_error.size() - 1)] = '\0';
    return static_cast<CLBlastStatusCode>(status);
}

struct TypeFacts
{
    const char *name;
    DataType type;
    size_t channels = 1;
};

/** In the order of clfold_type. */
constexpr std::array<TypeFacts, CLFOLD_QSYMM16> all_types{{{"F16", DataType::F16},
                                                           {"BF16", DataType::BFLOAT16},
                                                           {"F32", DataType::F32},
                                                           {"F64", DataType::F64},
                                                           {"S32", DataType::S32},
                                                           {"U32", DataType::U32},
                                                           {"S64", DataType::S64},
                                                           {"U8", DataType::U8},
                                                           {"S8", DataType::S8},
                                                           {"QASYMM8", DataType::QASYMM8},
                                                           {"QASYMM8_SIGNED", DataType::QASYMM8_SIGNED},
                                                           {"C64", DataType::F32, 2},
                                                           {"C128", DataType::F64, 2},
                                                           {"BOOL", DataType::BOOL},
                                                           {"S16", DataType::S16},
                                                           {"U16", DataType::U16},
                                                           {"U64", DataType::U64},
                                                           {"QSYMM16", DataType::QSYMM16}}};

const TypeFacts &facts_of(clfold_type type)
{
    require(type >= CLFOLD_F16 && type <= CLFOLD_QSYMM16, type, " is not a clfold_type");
    return all_types.at(static_cast<size_t>(type - CLFOLD_F16));
}

/** The end if C has no such type. */
const TypeFacts *find_type(DataType type, size_t channels)
{
    return std::find_if(all_types.begin(), all_types.end(),
                        [&](const TypeFacts &facts) { return facts.type == type && facts.channels == channels; });
}

std::string name_in_c(DataType type, size_t channels)
{
    const TypeFacts *const facts = find_type(type, channels);
    return facts == all_types.end() ? text(type) : text("CLFOLD_", facts->name);
}
} // namespace

clfold_type type_of(CLBlastPrecision precision)
{
    constexpr std::array<std::pair<CLBlastPrecision, clfold_type>, 5> types{
        {{CLBlastPrecisionHalf, CLFOLD_F16},
         {CLBlastPrecisionSingle, CLFOLD_F32},
         {CLBlastPrecisionDouble, CLFOLD_F64},
         {CLBlastPrecisionComplexSingle, CLFOLD_C64},
         {CLBlastPrecisionComplexDouble, CLFOLD_C128}}};
    for (const auto &[known, type] : types)
        if (known == precision)
            return type;
    refuse(precision, " is not a CLBlastPrecision");
}

DataType data_type_of(clfold_type type)
{
    return facts_of(type).type;
}

clfold_type c_type_of(const TensorInfo &tensor)
{
    return static_cast<clfold_type>(CLFOLD_F16 +
                                    (find_type(tensor.data_type(), tensor.num_channels()) - all_types.begin()));
}

size_t element_size_of(clfold_type type)
{
    return data_size_from_type(data_type_of(type)) * facts_of(type).channels;
}

TensorInfo layout_of(const clfold_tensor *tensor, const Role &role)
{
    demand(tensor != nullptr, role.invalid, role.name, " is null");
    demand(tensor->rank <= MAX_DIMS, CLBlastInvalidDimension, role.name, " has rank ", tensor->rank,
           ", and the limit is ", MAX_DIMS);
    const size_t element = element_size_of(tensor->type);
    const auto product = [&](size_t a, size_t b, size_t plus = 0) {
        size_t result = 0;
        demand(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, plus, &result), role.too_small,
               "the size of ", role.name, " overflows: ", a, " * ", b, " + ", plus);
        return result;
    };
    const TensorShape shape = row_major_shape(tensor->shape, tensor->rank);
    const bool empty = std::count(shape.begin(), shape.end(), 0) > 0;
    Strides strides(element);
    const size_t offset = product(tensor->offset, element);
    size_t end = product(1, offset, element);
    for (size_t d = 0; d < tensor->rank; ++d)
    {
        const size_t axis = tensor->rank - 1 - d;
        const size_t length = std::max<size_t>(tensor->shape[axis], 1);
        strides.set(d,
                    tensor->strides == nullptr || length == 1 ? end - offset : product(tensor->strides[axis], element));
        end = product(length - 1, strides[d], end);
    }
    TensorInfo info;
    info.init(shape, facts_of(tensor->type).channels, data_type_of(tensor->type), strides, offset, empty ? 0 : end);
    return is_data_type_quantized(info.data_type()) ? info.set_quantization_info({tensor->scale, tensor->zero_point})
                                                    : info;
}

void check_size(cl_mem memory, size_t end, const Role &role)
{
    size_t size = 0;
    demand(memory != nullptr && clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof(size), &size, nullptr) == CL_SUCCESS,
           role.invalid, "the buffer of ", role.name, memory == nullptr ? " is null" : " is invalid");
    demand(end <= size, role.too_small, role.name, " ends at byte ", end, ", but its buffer has ", size);
}

clfold_options without_attention(const clfold_options *options)
{
    require(options == nullptr || (options->causal == 0 && options->lengths == nullptr),
            "only a softmax is causal or takes lengths");
    return options == nullptr ? clfold_options{} : *options;
}

Call::Call(cl_command_queue *queue) : _dialect{true, name_in_c, {x_role.name, y_role.name}}, _speaking(_dialect)
{
    demand(queue != nullptr && *queue != nullptr, CLBlastInvalidCommandQueue, "the queue is null");
    _queue.borrow(*queue);
    _engine = Engine::of(_queue);
    _properties = ask<cl_command_queue_properties>(_queue, CL_QUEUE_PROPERTIES);
    first_event = cl::Event();
}

void Call::bind(size_t operand, const clfold_tensor *tensor, const Role &role)
{
    _infos[operand] = layout_of(tensor, role);
    _dialect.names[operand] = role.name;
    if (is_empty(*_infos[operand]))
        return;
    _buffers[operand] = tensor->buffer;
    check_size(tensor->buffer, _infos[operand]->total_size(), role);
    demand(CL_INFO(cl_context, clGetMemObjectInfo, tensor->buffer, CL_MEM_CONTEXT) == context().context()(),
           role.invalid, "the buffer of ", role.name, " belongs to another context than the queue");
}

void Call::set_largest(const size_t *largest)
{
    TensorInfo &input = *_infos[INPUT];
    const size_t rank = input.tensor_shape().rank();
    for (size_t axis = 0; axis < rank && largest != nullptr; ++axis)
        input.set_largest_length(rank - 1 - axis, largest[axis]);
}

void Call::bind_input(const clfold_tensor *x, const clfold_options &options)
{
    require(options.correction == 0, "a correction (", options.correction, ") is only for a variance");
    bind(INPUT, x, x_role);
    set_largest(options.largest);
}

Infos Call::infos() const
{
    Infos all{};
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        all[operand] = (*this)[operand];
    return all;
}

void Call::run(const Job &job, cl_event *event, cl_mem workspace, uint64_t workspace_limit)
{
    // As in reduction_tensors().
    Buffers buffers = _buffers;
    for (const auto &[operand, stand_in] : {std::pair{PARTNER, INPUT}, {BIAS, OUTPUT}})
        if (uses(job, operand) && !_infos[operand])
            buffers[operand] = buffers[stand_in];
    LaunchEvents events;
    _engine->run(job, buffers,
                 {_queue, is_in_order(), workspace, workspace_limit, event == nullptr ? nullptr : &events},
                 _signature.view());
    finish(std::move(events), event);
}

bool Call::run_again(cl_event *event)
{
    LaunchEvents events;
    try
    {
        if (!_engine->run_again(_signature.view(),
                                {_queue, is_in_order(), nullptr, UINT64_MAX, event == nullptr ? nullptr : &events}))
            return false;
    }
    catch (const Error &) // a handle now names another buffer, and binding it will say what is wrong with that
    {
        return false;
    }
    finish(std::move(events), event);
    return true;
}

void Call::finish(LaunchEvents events, cl_event *event) const
{
    if (event != nullptr && (_properties & CL_QUEUE_PROFILING_ENABLE) != 0 && first_event() == nullptr)
        first_event = std::move(events.first);
    hand_over(std::move(events.last), event);
}

CLBlastStatusCode report_failure() noexcept
{
    try
    {
        try
        {
            throw;
        }
        catch (const cl::Error &error)
        {
            return failure(error.err(), describe(error));
        }
    }
    catch (const DriverError &error)
    {
        return failure(error.code(), error.what());
    }
    catch (const Error &error)
    {
        return failure(error.fault() == Fault::MissingFp64 ? CLBlastNoDoublePrecision : CLBlastInvalidValue,
                       error.what());
    }
    catch (const std::bad_alloc &)
    {
        return failure(CLBlastOpenCLOutOfHostMemory, "the host is out of memory");
    }
    catch (const std::exception &error)
    {
        return failure(CLBlastUnexpectedError, error.what());
    }
}
} // namespace clfold::routines

const char *clfold_last_error()
{
    return clfold::routines::last_error.data();
}

CLBlastStatusCode clfold_set_program_cache(const char *folder)
{
    return clfold::routines::guarded([&] { clfold::set_program_cache(folder == nullptr ? "" : folder); });
}

CLBlastStatusCode clfold_take_first_event(cl_event *event)
{
    using namespace clfold::routines;
    const auto take = [&] {
        demand(first_event() != nullptr, CLBlastInvalidEvent,
               "this thread's last call kept no event: it must ask for its own, on a queue with "
               "CL_QUEUE_PROFILING_ENABLE");
        cl_event &taken = clfold::detail::not_null(event, "event");
        hand_over(std::move(first_event), &taken);
    };
    return guarded(take);
}

CLBlastStatusCode clfold_clear_cache()
{
    clfold::routines::first_event = cl::Event();
    return clfold::routines::guarded(clfold::routines::Engine::forget_all);
}
