#include "table/dictionary.h"

constexpr int FIRST_BUCKETS = 16;
constexpr int ROOMY_BUCKETS = 1024;
constexpr int TEXT_BLOCK = 1024;

/* A small table is kept nearly empty, so that the first bucket tried is the right one. */
static size_t
capacity (size_t n_buckets)
{
  return n_buckets <= ROOMY_BUCKETS ? n_buckets / 8 : n_buckets / 2;
}

static void
resize (ArdDictionary *dictionary, size_t n_buckets)
{
  g_autoptr (ArdScratch) old_room = dictionary->room;
  const ArdBucket *old = dictionary->buckets;
  size_t n_old = old_room != NULL ? dictionary->mask + 1 : 0;

  dictionary->entries = g_renew (ArdEntry, dictionary->entries, capacity (n_buckets) + 1);
  dictionary->room = ard_scratch_new ();
  dictionary->buckets = ard_array (dictionary->room, ArdBucket, n_buckets);
  dictionary->mask = n_buckets - 1;
  for (size_t i = 0; i < n_old && !ard_cancelled_at (dictionary->job, i); i++)
    if (old[i].length != 0)
      {
        size_t place = ard_dictionary_home (dictionary, old[i].key);

        while (dictionary->buckets[place].length != 0)
          place = (place + 1) & dictionary->mask;
        dictionary->buckets[place] = old[i];
      }
}

ArdDictionary *
ard_dictionary_new (ArdJob *job)
{
  ArdDictionary *dictionary = g_new0 (ArdDictionary, 1);

  dictionary->job = job;
  dictionary->texts = g_string_chunk_new (TEXT_BLOCK);
  resize (dictionary, FIRST_BUCKETS);
  return dictionary;
}

void
ard_dictionary_free (ArdDictionary *dictionary)
{
  g_string_chunk_free (dictionary->texts);
  g_free (dictionary->entries);
  ard_unref (dictionary->room);
  g_free (dictionary);
}

int32_t
ard_dictionary_insert (ArdDictionary *dictionary, ArdBucket *bucket, uint64_t key, ArdSpan span,
                       ArdPlace place)
{
  int32_t code = (int32_t)dictionary->n_entries++;
  const char *text = g_string_chunk_insert_len (dictionary->texts, span.text, (gssize)span.length);

  dictionary->entries[code] = (ArdEntry){ text, (uint32_t)span.length, 1, place };
  dictionary->text_bytes += span.length;
  *bucket = (ArdBucket){ key, (uint32_t)span.length + 1, code };
  if (dictionary->n_entries > capacity (dictionary->mask + 1))
    resize (dictionary, 2 * (dictionary->mask + 1));
  return code;
}
