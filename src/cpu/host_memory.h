#pragma once

#include <cstdlib>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace kerato {

/// Each slab makes and frees the same columns, and glibc would hand their pages back and fault them in again. It holds
/// for the whole process, so it is for a program's main() to call.
inline void keepFreedMemory() {
#if defined(__GLIBC__)
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

}  // namespace kerato
