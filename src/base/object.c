#include "base/object.h"

#include <stdatomic.h>
#include <stdckdint.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

constexpr int ALIGNMENT = 64;
constexpr size_t HUGE_PAGE = 2 << 20;

/* One thing that an object owns. An array's items follow its link in the same block. */
typedef struct Link
{
  struct Link *next;
  void *data;
  GDestroyNotify destroy;
  const void *kind; /* memos only, like the next */
  uint64_t variant;
} Link;

typedef struct
{
  alignas (max_align_t) atomic_size_t references;
  atomic_size_t bytes;
  _Atomic (Link *) links;
  _Atomic (Link *) memos;
  uint64_t id;
} Header;

static Header *
header_of (const void *object)
{
  return (Header *)object - 1;
}

void *
ard_object_new (size_t size)
{
  static atomic_uint_fast64_t last_id;
  Header *header = g_malloc0 (sizeof (Header) + size);

  atomic_init (&header->references, 1);
  atomic_init (&header->bytes, sizeof (Header) + size);
  header->id = ++last_id;
  return header + 1;
}

void *
ard_ref (const void *object)
{
  if (object != NULL)
    atomic_fetch_add_explicit (&header_of (object)->references, 1, memory_order_relaxed);
  return (void *)object;
}

static void
free_links (Link *link)
{
  while (link != NULL)
    {
      Link *next = link->next;
      if (link->destroy != NULL)
        link->destroy (link->data);
      g_free (link);
      link = next;
    }
}

void
ard_unref (const void *object)
{
  if (object == NULL)
    return;

  Header *header = header_of (object);
  if (atomic_fetch_sub (&header->references, 1) > 1)
    return;
  free_links (header->memos);
  free_links (header->links);
  g_free (header);
}

static void
release (void *object)
{
  ard_unref (object);
}

static void
push_link (void *owner, Link *link, size_t bytes)
{
  Header *header = header_of (owner);

  link->next = header->links;
  while (!atomic_compare_exchange_weak (&header->links, &link->next, link))
    continue;
  header->bytes += sizeof (Link) + bytes;
}

#ifdef __GLIBC__
/* By default glibc hands each freed matrix back to the kernel, which zeroes it again for the next
 * fit: on wide data, that is most of the time. */
[[gnu::constructor]] static void
keep_freed_pages (void)
{
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 64 << 20);
}
#endif

/* Touching fresh small pages can cost more than the arithmetic done in them. */
static void
ask_for_huge_pages (char *items, size_t bytes)
{
#ifdef MADV_HUGEPAGE
  size_t skip = -(uintptr_t)items % HUGE_PAGE;

  if (bytes >= skip + HUGE_PAGE)
    madvise (items + skip, (bytes - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

void *
ard_alloc (void *owner, size_t count, size_t size, bool zero)
{
  size_t bytes;
  if (ckd_mul (&bytes, count, size) || bytes > G_MAXSSIZE)
    g_error ("an array of %zu items of %zu bytes is too large", count, size);

  size_t total = sizeof (Link) + ALIGNMENT + bytes;
  Link *link = zero ? g_malloc0 (total) : g_malloc (total);
  char *items = (char *)(link + 1);

  link->destroy = NULL;
  ask_for_huge_pages (items, bytes);
  push_link (owner, link, bytes);
  return items + ALIGNMENT - (uintptr_t)items % ALIGNMENT;
}

void *
ard_memdup (void *owner, const void *items, size_t count, size_t size)
{
  void *copy = ard_alloc (owner, count, size, false);
  return count > 0 ? memcpy (copy, items, count * size) : copy;
}

const char *
ard_strdup (void *owner, const char *text)
{
  return text != NULL ? ard_memdup (owner, text, strlen (text) + 1, 1) : NULL;
}

const char *
ard_printf (void *owner, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return ard_attach (owner, text, g_free, strlen (text));
}

void *
ard_attach (void *owner, void *data, GDestroyNotify destroy, size_t bytes)
{
  if (data != NULL)
    {
      Link *link = g_new (Link, 1);
      *link = (Link){ .data = data, .destroy = destroy };
      push_link (owner, link, bytes);
    }
  return data;
}

void *
ard_adopt (void *owner, void *child)
{
  return ard_attach (owner, child, release, child != NULL ? ard_object_bytes (child) : 0);
}

void *
ard_hold (void *owner, const void *child)
{
  return ard_attach (owner, ard_ref (child), release, 0);
}

static const void *
find_memo (const Link *link, const void *kind, uint64_t variant)
{
  for (; link != NULL; link = link->next)
    if (link->kind == kind && link->variant == variant)
      return link->data;
  return NULL;
}

const void *
ard_memo_find (const void *object, const void *kind, uint64_t variant)
{
  return find_memo (header_of (object)->memos, kind, variant);
}

const void *
ard_memo_keep (const void *object, const void *kind, uint64_t variant, void *value)
{
  Header *header = header_of (object);
  Link *link = g_new (Link, 1);

  *link = (Link){ header->memos, value, release, kind, variant };
  do
    {
      const void *first = find_memo (link->next, kind, variant);
      if (first != NULL)
        {
          ard_unref (value);
          g_free (link);
          return first;
        }
    }
  while (!atomic_compare_exchange_weak (&header->memos, &link->next, link));
  header->bytes += ard_object_bytes (value);
  return value;
}

uint64_t
ard_object_id (const void *object)
{
  return header_of (object)->id;
}

size_t
ard_object_bytes (const void *object)
{
  return header_of (object)->bytes;
}

bool
ard_object_is_shared (const void *object)
{
  return header_of (object)->references > 1;
}

ArdScratch *
ard_scratch_new (void)
{
  return ard_object_new (0);
}
