/* Loops shared out among the processor's cores.
 *
 * The calling thread works on its own loop and idle helpers join it, so any thread may start a
 * loop at any time, even from inside another. Which thread runs which index is left to chance:
 * results must not depend on it, nor on the number of threads. */
#pragma once

#include <stddef.h>

constexpr int ARD_MAX_THREADS = 64;

/* 0, the default, means one a core. Call it only while no loop runs. */
void ard_pool_set_threads (unsigned threads);
unsigned ard_pool_threads (void);

/* @slot is below ard_pool_threads(), and no two calls of one loop run in the same slot at once:
 * use it to pick scratch space. */
typedef void (*ArdLoopFunc) (void *data, size_t index, unsigned slot);

/* Calls @func for each index below @count, starting them in order, and returns when all are done.
 * Handing work to a helper costs about a microsecond, or fifty if it has gone to sleep. */
void ard_parallel_for (size_t count, ArdLoopFunc func, void *data);

/* The same in any order, for a loop of about @operations simple operations. Where those are too few
 * to be worth sharing, the calling thread does them all. Otherwise each thread starts on a range of
 * its own, the same in every loop, and so finds in its cache what it left there the last time. */
void ard_parallel_for_sized (size_t count, size_t operations, ArdLoopFunc func, void *data);

/* The same over [0, @count) cut into blocks of @block, the last one shorter. */
typedef void (*ArdBlockFunc) (void *data, size_t begin, size_t end, unsigned slot);
void ard_parallel_blocks (size_t count, size_t block, ArdBlockFunc func, void *data);
