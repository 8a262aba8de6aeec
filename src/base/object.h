/* Shared values that own their memory.
 *
 * An object is a plain struct with a reference count in front of it. Its maker fills it in, and
 * from the moment it is shared nobody changes it, so any thread may read it. What it allocates or
 * holds goes with it, so types need no destructor, and the cache can ask what each one weighs.
 *
 * Throughout the engine, a function that returns a non-const object hands over a reference; a
 * const one is borrowed from its owner. Every function here is thread safe. */
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed object with one reference. */
void *ard_object_new (size_t size) G_GNUC_MALLOC __attribute__ ((returns_nonnull));
#define ard_new(Type) ((Type *)ard_object_new (sizeof (Type)))

/* Both accept NULL. */
void *ard_ref (const void *object);
void ard_unref (const void *object);

/* Makes g_autoptr (Type) work. */
#define ARD_DEFINE_AUTOPTR(Type) G_DEFINE_AUTOPTR_CLEANUP_FUNC (Type, ard_unref)

/* Arrays that last as long as @owner, aligned to 64 bytes. ard_array() zeroes; ard_array_raw()
 * does not. */
void *ard_alloc (void *owner, size_t count, size_t size, bool zero) G_GNUC_MALLOC
    __attribute__ ((returns_nonnull));
#define ard_array(owner, Type, count) ((Type *)ard_alloc (owner, count, sizeof (Type), true))
#define ard_array_raw(owner, Type, count) ((Type *)ard_alloc (owner, count, sizeof (Type), false))
void *ard_memdup (void *owner, const void *items, size_t count, size_t size);
const char *ard_strdup (void *owner, const char *text); /* NULL gives NULL */
const char *ard_printf (void *owner, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Takes over the caller's reference to @child, which counts in the owner's weight. */
void *ard_adopt (void *owner, void *child);
/* Adds a reference to @child, which is weighed elsewhere. Both accept NULL and return @child. */
void *ard_hold (void *owner, const void *child);
/* Calls @destroy on @data, which weighs @bytes, when @owner goes. Returns @data. */
void *ard_attach (void *owner, void *data, GDestroyNotify destroy, size_t bytes);

/* Values derived from an object, such as the ranks of a matrix, kept with it so that they are
 * worked out once. @kind is the address of any static variable, and @variant tells apart values of
 * one kind. A memo must not hold its object.
 *
 * ard_memo_keep() takes over @value and returns it, or the one that another thread stored first.
 * The results of these two are borrowed from @object. */
const void *ard_memo_find (const void *object, const void *kind, uint64_t variant);
const void *ard_memo_keep (const void *object, const void *kind, uint64_t variant, void *value);

/* A number that no other object of this process ever has: the stuff of cache keys. */
uint64_t ard_object_id (const void *object);
size_t ard_object_bytes (const void *object);
bool ard_object_is_shared (const void *object);

/* An owner for a function's temporary arrays. */
typedef struct ArdScratch ArdScratch;
ARD_DEFINE_AUTOPTR (ArdScratch)
ArdScratch *ard_scratch_new (void);
