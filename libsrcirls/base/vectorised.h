/* Marks a static function to be compiled for several CPUs, of which the loader
 * picks one. On Arm the baseline has vectors already. ThreadSanitizer cannot
 * start with such functions. */
#pragma once

#include <features.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define SRCIRLS_VECTORISED \
  __attribute__ ((target_clones ("arch=x86-64-v3", "default")))
#else
#define SRCIRLS_VECTORISED
#endif

/* For the networks' innermost loops. With a sanitizer's checks in them, no live
 * test would keep up. Valgrind checks them: see docs/benchmarks/networks.md. */
#define SRCIRLS_UNCHECKED \
  __attribute__ ((no_sanitize ("address", "thread", "undefined")))
