/* What Diorama refuses. “Limits” in docs/safety.md gives the same figures to users. */
#pragma once

/* Links from the root to a leaf, in one file. Code may recurse this deep. */
#define DIO_MAX_DEPTH 2000
/* Proxies within proxies. */
#define DIO_MAX_PROXY_DEPTH 32
#define DIO_MAX_OBJECTS 20000000
#define DIO_MAX_ARRAY_BYTES (1u << 30)
#define DIO_MAX_IMAGE_SIDE 16384
/* Paths that one walk visits before it stops and says so. */
#define DIO_MAX_PATHS 8000000
/* Alive at once in one system; the oldest beyond that are left out. */
#define DIO_MAX_PARTICLES 2000000
/* Bytes of loaded pictures, models and sounds beyond which those that are not in view are let go.
 */
#define DIO_RESOURCE_BUDGET (1u << 30)
