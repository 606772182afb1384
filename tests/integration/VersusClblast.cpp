#include "tests/harness/Routines.h"

using namespace clfold;
using namespace clfold::validation;

TEST_CASE("routines: asum, nrm2 and dot agree with CLBlast's")
{
    for (const auto &[n, offset, increment] :
         {std::array<size_t, 3>{1, 0, 1}, {4093, 3, 1}, {1000, 5, 7}, {300000, 0, 1}})
    {
        const auto body = [n = n, offset = offset, increment = increment](Random &random) {
            TestTensor x(viewed(dense({n}, elements[0]), {offset, increment}));
            TestTensor y(viewed(dense({n}, elements[0]), {2, 3}));
            for (TestTensor *vector : {&x, &y})
                vector->fill([&] { return uniform(random, -1, 3); });
            TestTensor ours(dense({3}, elements[0]));
            TestTensor theirs(dense({3}, elements[0]));
            cl_mem a = x.cl_buffer()();
            cl_mem b = y.cl_buffer()();
            CHECK(CLBlastSasum(n, theirs.cl_buffer()(), 0, a, offset, increment, c_queue(), nullptr) == CLBlastSuccess);
            CHECK(CLBlastSnrm2(n, theirs.cl_buffer()(), 1, a, offset, increment, c_queue(), nullptr) == CLBlastSuccess);
            CHECK(CLBlastSdot(n, theirs.cl_buffer()(), 2, a, offset, increment, b, 2, 3, c_queue(), nullptr) ==
                  CLBlastSuccess);

            constexpr CLBlastPrecision single = CLBlastPrecisionSingle;
            const auto length = static_cast<int64_t>(n);
            const auto step = static_cast<int64_t>(increment);
            CHECK_SUCCEEDS(clfold_asum_strided_batched(single, length, ours.cl_buffer()(), 0, a, offset, step, 0, 1,
                                                       c_queue(), nullptr));
            CHECK_SUCCEEDS(clfold_nrm2_strided_batched(single, length, ours.cl_buffer()(), 1, a, offset, step, 0, 1,
                                                       c_queue(), nullptr));
            CHECK_SUCCEEDS(clfold_dot_strided_batched(single, length, ours.cl_buffer()(), 2, a, offset, step, 0, b, 2,
                                                      3, 0, 1, c_queue(), nullptr));
            ours.fetch();
            theirs.fetch();
            expect_close(ours.values(), theirs.values(), 1e-5L);
        };
        run_case(detail::text("clblast/", n), body);
    }
}
