// What ACL's programs do with their tensors.

#include "arm_compute/runtime/CL/CLBufferAllocator.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "tests/harness/ReductionCase.h"

#include <sstream>

using namespace clfold;
using namespace clfold::validation;

namespace
{
/** Sums four axes, one after another, through three intermediate tensors. */
void sum_in_steps(const std::shared_ptr<MemoryManagerOnDemand> &manager)
{
    TestTensor input(TensorInfo(TensorShape(2, 3, 4, 5), Format::F32));
    TestTensor output(TensorInfo(TensorShape(1), Format::F32));
    input.fill([] { return 2; });
    MemoryGroup group(manager);
    std::array<CLTensor, 3> between;
    std::array<CLReductionOperation, 4> sums;
    for (unsigned int n = 0; n < 4; ++n)
    {
        if (n < 3)
            group.manage(&between.at(n));
        sums.at(n).configure(n == 0 ? &input : &between.at(n - 1), n == 3 ? &output : &between.at(n), n,
                             ReductionOperation::SUM);
        if (n > 0)
            between.at(n - 1).allocator()->allocate();
    }
    if (manager)
    {
        CLBufferAllocator allocator;
        manager->populate(allocator, 1);
        CHECK_THROWS(sums[0].run());
    }
    for (int frame = 0; frame < 2; ++frame)
    {
        output.fill({-1});
        const MemoryGroupResourceScope scope(group);
        CHECK((between[0].cl_buffer()() != between[1].cl_buffer()()));
        CHECK((between[0].cl_buffer()() == between[2].cl_buffer()()) == (manager != nullptr));
        for (CLReductionOperation &sum : sums)
            sum.run();
        output.fetch();
        CHECK(output.values() == std::vector<Real>{240});
    }
}
} // namespace

DEVICE_TEST("acl/managed tensors that are never live together share memory")
{
    sum_in_steps(std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(),
                                                         std::make_shared<PoolManager>()));
    sum_in_steps(nullptr);
}

DEVICE_TEST("acl/groups that are held at once never share memory, and a tensor outlives its group")
{
    const auto manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<BlobLifetimeManager>(),
                                                                 std::make_shared<PoolManager>());
    std::array<CLTensor, 2> tensors;
    std::vector<MemoryGroup> groups;
    for (CLTensor &tensor : tensors)
    {
        tensor.allocator()->init(TensorInfo(TensorShape(8), Format::F32));
        groups.emplace_back(manager).manage(&tensor);
        tensor.allocator()->allocate();
    }
    CLBufferAllocator allocator;
    manager->populate(allocator, 1);
    groups[0].acquire();
    CHECK_ERROR(groups[1].acquire(), "in all 1 pools");
    manager->populate(allocator, 2);
    groups[0].release();

    for (MemoryGroup &group : groups)
        group.acquire();
    groups[0].acquire();
    groups[0].release();
    CHECK((tensors[0].cl_buffer()() != nullptr && tensors[0].cl_buffer()() != tensors[1].cl_buffer()()));
    groups.clear();
    CHECK((tensors[0].cl_buffer()() == nullptr));
    tensors[0].allocator()->allocate();
    CHECK((tensors[0].cl_buffer()() != nullptr));
}

DEVICE_TEST("acl/a tensor is copied into a part that extends its parent, and printed")
{
    TestTensor source(TensorInfo(TensorShape(2, 2), Format::S16));
    source.fill({1, -2, 3, 4});
    CLTensor whole;
    whole.allocator()->init(TensorInfo(TensorShape(1, 2), Format::S16));
    CLSubTensor part(&whole, TensorShape(2, 2), Coordinates(1, 0), true);
    whole.allocator()->allocate();
    source.map();
    part.map();
    std::fill_n(part.buffer(), whole.info()->total_size(), 0);
    part.copy_from(source);
    part.unmap();
    whole.map();
    CHECK_THROWS(whole.copy_from(source));
    std::ostringstream printed;
    whole.print(printed);
    CHECK(printed.str() == "0 1 -2\n0 3 4\n\n");
    whole.unmap();
    source.unmap();
}
