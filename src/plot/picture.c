#include "plot/picture-private.h"

#include "plot/label.h"
#include "plot/marks.h"

#include <glib/gi18n.h>

constexpr int TIP_LINES = 16;
constexpr double TIP_OFFSET = 14.0;
constexpr double TIP_PADDING = 7.0;

static void
free_string (void *string)
{
  g_string_free (string, true);
}

static GArray *
owned_array (void *owner, size_t item_size)
{
  return ard_attach (owner, g_array_new (false, false, item_size), (GDestroyNotify)g_array_unref,
                     0);
}

ArdPicture *
ard_picture_new (const ArdScene *scene, const ArdTheme *theme, double width, double height)
{
  ArdPicture *picture = ard_new (ArdPicture);

  if (scene != NULL)
    picture->scene =
        (ArdScene){ ard_hold (picture, scene->results), ard_hold (picture, scene->ghost) };
  picture->theme = *theme;
  picture->bounds = (ArdRect){ 0, 0, width / theme->scale, height / theme->scale };
  picture->description = ard_attach (picture, g_string_new (NULL), free_string, 0);
  picture->regions = owned_array (picture, sizeof (ArdRegion));
  picture->labels = owned_array (picture, sizeof (ArdDrawnLabel));
  return picture;
}

void
ard_canvas_add_region (ArdCanvas *canvas, ArdRegion region)
{
  region.text = ard_strdup (canvas->picture, region.text);
  g_array_append_val (canvas->picture->regions, region);
}

void
ard_hover_add (ArdHover *hover, const char *format, ...)
{
  va_list arguments;

  if (hover->text->len > 0)
    g_string_append_c (hover->text, '\n');
  va_start (arguments, format);
  g_string_append_vprintf (hover->text, format, arguments);
  va_end (arguments);
}

void
ard_hover_add_rows (ArdHover *hover, size_t count)
{
  ard_hover_add (hover, ngettext ("%s row", "%s rows", count), ard_number_count (count).text);
}

const char *
ard_picture_description (const ArdPicture *picture)
{
  return picture->description->str;
}

const ArdDrawnLabel *
ard_picture_labels (const ArdPicture *picture, size_t *count)
{
  *count = picture->labels->len;
  return (const ArdDrawnLabel *)picture->labels->data;
}

static ArdPoint
to_canvas (const ArdPicture *picture, double x, double y)
{
  return (ArdPoint){ x / picture->theme.scale, y / picture->theme.scale };
}

/* The topmost region at @point that lies under @above, or under none if that is NULL. */
static const ArdRegion *
region_under (const ArdPicture *picture, ArdPoint point, const ArdRegion *above)
{
  const ArdRegion *regions = (const ArdRegion *)picture->regions->data;

  for (size_t i = above != NULL ? (size_t)(above - regions) : picture->regions->len; i-- > 0;)
    if (ard_rect_contains (regions[i].rect, point.x, point.y))
      return &regions[i];
  return NULL;
}

static bool
read_region (const ArdRegion *region, ArdPoint point, GString *text, ArdHover *hover)
{
  *hover = (ArdHover){ g_string_truncate (text, 0) };
  if (region->hover != NULL)
    return region->hover (region, point, hover);
  if (region->text == NULL)
    return false;
  g_string_append (text, region->text);
  hover->highlight = region->rect;
  return true;
}

ArdPointerKind
ard_picture_probe (const ArdPicture *picture, double x, double y)
{
  ArdPoint point = to_canvas (picture, x, y);
  g_autoptr (GString) text = g_string_new (NULL);
  ArdPointerKind kind = ARD_POINTER_NOTHING;
  ArdHover hover;

  for (const ArdRegion *region = NULL; (region = region_under (picture, point, region)) != NULL;)
    {
      bool readable = read_region (region, point, text, &hover);
      if (region->drags)
        return ARD_POINTER_DRAG;
      if ((region->clicks || region->rows != NULL) && (readable || region->hover == NULL))
        kind = ARD_POINTER_CLICK;
      else if (readable && kind == ARD_POINTER_NOTHING)
        kind = ARD_POINTER_VALUE;
    }
  return kind;
}

static ArdTextStyle
tip_style (size_t line, ArdRect bounds)
{
  return (ArdTextStyle){ .size = 13,
                         .bold = line == 0,
                         .max_width = fmin (360, bounds.width - 4 * TIP_PADDING),
                         .lines = 2 };
}

/* After the pointer if there is room, or else before it, but inside 0 to @limit. */
static double
place_tip (double pointer, double length, double limit)
{
  double after = pointer + TIP_OFFSET;

  return after + length < limit - 1 ? after : fmax (1, pointer - TIP_OFFSET - length);
}

static void
draw_tip (ArdCanvas *canvas, ArdRect bounds, ArdPoint point, char *text)
{
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", TIP_LINES);
  ArdRect box = { 0, 0, 0, 2 * TIP_PADDING };

  if (lines[0] == NULL)
    return;
  for (size_t i = 0; lines[i] != NULL; i++)
    {
      ArdSize size = ard_label_measure (canvas, lines[i], tip_style (i, bounds));
      box.width = fmax (box.width, size.width + 2 * TIP_PADDING);
      box.height += size.height;
    }
  box.x = place_tip (point.x, box.width, bounds.width);
  box.y = place_tip (point.y, box.height, bounds.height);
  ard_draw_box (canvas, box, 6, ard_colour_mix (canvas->background, canvas->foreground, 0.04),
                (ArdStroke){ canvas->muted, 1 });

  double y = box.y + TIP_PADDING;
  for (size_t i = 0; lines[i] != NULL; i++)
    y += ard_label_draw (canvas, box.x + TIP_PADDING, y, lines[i], tip_style (i, bounds)).height;
}

static void
draw_highlight (ArdCanvas *canvas, const ArdHover *hover)
{
  ArdRect rect = hover->highlight;

  if (rect.width > 0)
    ard_draw_box (canvas, rect, 1, (ArdColour){}, (ArdStroke){ canvas->foreground, 2 });
  else if (rect.height > 0)
    ard_draw_segment (canvas, (ArdPoint){ rect.x, rect.y },
                      (ArdPoint){ rect.x, ard_rect_bottom (rect) },
                      (ArdStroke){ canvas->muted, 1 });
  if (hover->marked)
    {
      ard_draw_marker (canvas, hover->mark, 0, 7, canvas->foreground);
      ard_draw_marker (canvas, hover->mark, 0, 4,
                       hover->colour.alpha > 0 ? hover->colour : canvas->foreground);
    }
}

static bool
read_topmost (const ArdPicture *picture, ArdPoint point, GString *text, ArdHover *hover)
{
  for (const ArdRegion *region = NULL; (region = region_under (picture, point, region)) != NULL;)
    if (read_region (region, point, text, hover))
      return true;
  return false;
}

void
ard_picture_draw_hover (const ArdPicture *picture, cairo_t *cr, double x, double y)
{
  ArdPoint point = to_canvas (picture, x, y);
  g_autoptr (GString) text = g_string_new (NULL);
  ArdHover hover;

  if (!read_topmost (picture, point, text, &hover))
    return;

  ArdCanvas canvas = ard_canvas_begin (cr, &picture->theme, NULL);
  draw_highlight (&canvas, &hover);
  draw_tip (&canvas, picture->bounds, point, text->str);
  ard_canvas_end (&canvas);
}

char *
ard_picture_hover_text (const ArdPicture *picture, double x, double y)
{
  g_autoptr (GString) text = g_string_new (NULL);
  ArdHover hover;

  return read_topmost (picture, to_canvas (picture, x, y), text, &hover) ? g_strdup (text->str)
                                                                         : NULL;
}

ArdRows *
ard_picture_rows (const ArdPicture *picture, double x, double y, char **title)
{
  ArdPoint point = to_canvas (picture, x, y);

  for (const ArdRegion *region = NULL; (region = region_under (picture, point, region)) != NULL;)
    {
      g_autofree char *found_title = NULL;
      ArdRows *rows = region->rows != NULL ? region->rows (region, point, &found_title) : NULL;
      if (rows == NULL)
        continue;
      if (title != NULL)
        *title = g_steal_pointer (&found_title);
      return rows;
    }
  return NULL;
}

static bool
takes_gesture (const ArdRegion *region, ArdGestureKind kind)
{
  const bool taken[] = { [ARD_GESTURE_CLICK] = region->clicks,
                         [ARD_GESTURE_DRAG] = region->drags,
                         [ARD_GESTURE_SCROLL] = region->scrolls };

  return region->respond != NULL && taken[kind];
}

ArdExperiment *
ard_picture_respond (const ArdPicture *picture, const ArdGesture *gesture,
                     const ArdExperiment *experiment)
{
  ArdPoint point = to_canvas (picture, gesture->x, gesture->y);
  ArdPoint moved = gesture->kind == ARD_GESTURE_SCROLL
                       ? (ArdPoint){ gesture->dx, gesture->dy }
                       : to_canvas (picture, gesture->dx, gesture->dy);
  ArdGesture local = { gesture->kind, point.x, point.y, moved.x, moved.y };

  for (const ArdRegion *region = NULL; (region = region_under (picture, point, region)) != NULL;)
    if (takes_gesture (region, gesture->kind))
      {
        g_autoptr (ArdExperiment) copy = ard_experiment_copy (experiment);
        if (region->respond (region, &local, copy))
          return g_steal_pointer (&copy);
      }
  return NULL;
}
