/* Builds a program that `clfold check --programs` wrote, for the first GPU, and prints its kernel's private memory. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

/* The no-op device has no sync files, and Rusticl wants one after it uploads a kernel's constants. */
int drmSyncobjExportSyncFile(int device, unsigned handle, int *file)
{
    (void)device;
    (void)handle;
    *file = open("/dev/null", O_RDONLY);
    return *file < 0;
}

int main(void)
{
    static char options[1 << 12];
    static char text[1 << 20];
    if (fgets(options, sizeof options, stdin) == NULL || fread(text, 1, sizeof text - 1, stdin) == 0)
        return fputs("there is no program on the standard input\n", stderr), 1;
    options[strcspn(options, "\n")] = 0;

    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL))
        return fputs("there is no GPU\n", stderr), 1;
    const char *source = text;
    cl_program program =
        clCreateProgramWithSource(clCreateContext(NULL, 1, &device, NULL, NULL, NULL), 1, &source, NULL, NULL);
    cl_kernel kernel = NULL;
    if (clBuildProgram(program, 0, NULL, options + strlen("//"), NULL, NULL) ||
        clCreateKernelsInProgram(program, 1, &kernel, NULL))
    {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
        return fputs(text, stderr), 1;
    }
    cl_ulong bytes = 0;
    clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE, sizeof bytes, &bytes, NULL);
    printf("\n%lu private bytes\n", (unsigned long)bytes);
    return 0;
}
