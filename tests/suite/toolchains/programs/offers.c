/* Prints each extension of the lists as spirv_extensions.h has it. The header comes first, as it
** must need no other. */
#include "spirv/unified1/spirv_extensions.h"

#include <stdio.h>

#if !defined(SPVREG_HAS_SPV_ACME_widgets) || defined(SPVREG_HAS_SPV_ACME_absent)
#error "#ifdef gives the wrong answer"
#endif
#if SPVREG_LEAST_VERSION_SPV_ACME_widgets != 0x00010400
#error "#if cannot compare the version"
#endif

int main(void) {
    int faults = 0;
#define SPVREG_OFFERS(extension, version) \
    printf("%s %x\n", SPVREG_NAME_##extension, (unsigned)(version)); \
    faults += !SPVREG_HAS_##extension || SPVREG_LEAST_VERSION_##extension != (version);
#include "spirv/unified1/spirv_lists.inc"
    return faults;
}
