#define SPVREG_TABLES_IMPLEMENTATION
#include "spirv/unified1/spirv_tables.h"
