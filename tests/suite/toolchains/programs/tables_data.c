/* The one file of a program that holds the data. Including the header first does no harm. */
#include "spirv/unified1/spirv_tables.h"

#define SPVREG_TABLES_IMPLEMENTATION
#include "spirv/unified1/spirv_tables.h"
