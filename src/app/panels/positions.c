#include "app/panels/positions.h"

struct _ArdPositions
{
  GObject parent_instance;
  unsigned count;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static unsigned
get_n_items (GListModel *model)
{
  return ARD_POSITIONS (model)->count;
}

static void *
get_item (GListModel *model, unsigned position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (ArdPositions, ard_positions, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
ard_positions_class_init (ArdPositionsClass *klass)
{
}

static void
ard_positions_init (ArdPositions *self)
{
}

ArdPositions *
ard_positions_new (void)
{
  return g_object_new (ARD_TYPE_POSITIONS, NULL);
}

void
ard_positions_set_count (ArdPositions *self, size_t count)
{
  unsigned before = self->count, kept = (unsigned)MIN (before, count);

  self->count = (unsigned)count;
  if (count != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, self->count - kept);
}
