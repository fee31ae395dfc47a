/* The release number. The Makefile reads it from here. */
#ifndef TENGEN_BASE_VERSION_H
#define TENGEN_BASE_VERSION_H

#define TENGEN_VERSION "0.1.0"

#endif
