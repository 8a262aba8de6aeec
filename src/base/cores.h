/* Which of the processor's cores a thread runs on. */
#pragma once

#include <pthread.h>

/* Lets @thread use any of the program's cores but the one that the caller is now on. Left to
 * itself, Linux often wakes a thread on its waker's core, and the two take turns there for
 * milliseconds. @avoided, 0 at first, remembers enough to spare the system call next time. */
void ard_cores_keep_apart (pthread_t thread, int *avoided);
