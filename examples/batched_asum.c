/* The C routines need only a queue: a bias add in place, then the sum of magnitudes of each row. */

#include "arm_compute/clfold.h"

#include <stdio.h>

int main(void)
{
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
    {
        fputs("no OpenCL device was found\n", stderr);
        return 1;
    }
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    float rows[2][3] = {{1, -2, 3}, {-4, 5, -6}};
    float bias[3] = {10, 0, -10};
    cl_mem x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof rows, rows, NULL);
    cl_mem b = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof bias, bias, NULL);

    float sums[2] = {0, 0};
    CLBlastStatusCode status =
        clfold_bias_add_2d(CLBlastPrecisionSingle, 2, 3, x, 0, 1, x, 0, 1, b, 0, 1, &queue, NULL);
    if (status == CLBlastSuccess)
        status = clfold_asum_strided_batched_to_host(CLBlastPrecisionSingle, 3, sums, x, 0, 1, 3, 2, &queue, NULL);
    if (status == CLBlastSuccess)
        printf("the sums are %g and %g\n", sums[0], sums[1]);
    else
        fprintf(stderr, "status %d: %s\n", status, clfold_last_error());

    clfold_clear_cache();
    clReleaseMemObject(b);
    clReleaseMemObject(x);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return sums[0] == 20 && sums[1] == 27 ? 0 : 1;
}
