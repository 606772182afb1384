/** @file
 *  OpenCL's C interface, and the two of CLBlast's types that the C routines share. CLBlast itself is not needed. */
#ifndef CLFOLD_STATUS_H
#define CLFOLD_STATUS_H
/* NOLINTBEGIN(modernize-*) */

/* Unless the app has chosen a version, it gets them all, and may choose later. */
#pragma push_macro("CL_TARGET_OPENCL_VERSION")
#pragma push_macro("CL_USE_DEPRECATED_OPENCL_1_2_APIS")
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#undef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#include <CL/opencl.h>
#pragma pop_macro("CL_TARGET_OPENCL_VERSION")
#pragma pop_macro("CL_USE_DEPRECATED_OPENCL_1_2_APIS")

#if __has_include(<clblast_c.h>)
#include <clblast_c.h>
#else
/** Any of OpenCL's own errors may be one too. */
typedef enum CLBlastStatusCode_
{
    CLBlastSuccess = 0,
    CLBlastOpenCLOutOfHostMemory = -6,
    CLBlastInvalidValue = -30,
    CLBlastInvalidCommandQueue = -36,
    CLBlastInvalidMemObject = -38,
    CLBlastInvalidEvent = -58,
    CLBlastInsufficientMemoryY = -1007,
    CLBlastInsufficientMemoryX = -1008,
    CLBlastInsufficientMemoryC = -1009,
    CLBlastInsufficientMemoryB = -1010,
    CLBlastInsufficientMemoryA = -1011,
    CLBlastInvalidIncrementY = -1012,
    CLBlastInvalidIncrementX = -1013,
    CLBlastInvalidLeadDimC = -1014,
    CLBlastInvalidLeadDimB = -1015,
    CLBlastInvalidLeadDimA = -1016,
    CLBlastInvalidDimension = -1017,
    CLBlastInvalidVectorY = -1018,
    CLBlastInvalidVectorX = -1019,
    CLBlastInvalidMatrixC = -1020,
    CLBlastInvalidMatrixB = -1021,
    CLBlastInvalidMatrixA = -1022,
    CLBlastNotImplemented = -1024,
    CLBlastUnexpectedError = -2039,
    CLBlastInsufficientMemoryScalar = -2042,
    CLBlastInvalidVectorScalar = -2043,
    CLBlastNoDoublePrecision = -2044,
    CLBlastInsufficientMemoryTemp = -2050
} CLBlastStatusCode;

typedef enum CLBlastPrecision_
{
    CLBlastPrecisionHalf = 16,
    CLBlastPrecisionSingle = 32,
    CLBlastPrecisionDouble = 64,
    CLBlastPrecisionComplexSingle = 3232,
    CLBlastPrecisionComplexDouble = 6464
} CLBlastPrecision;
#endif

/* NOLINTEND(modernize-*) */
#endif
