#include "app/exporting.h"

#include "app/finishing.h"
#include "app/rendering.h"
#include "app/saving.h"
#include "app/tabs.h"
#include "app/toast.h"
#include "app/toolkit.h"
#include "base/error.h"
#include "base/files.h"
#include "experiment/python.h"
#include "experiment/report.h"
#include "plot/export.h"
#include "table/csv-writer.h"

#include <glib/gi18n.h>

constexpr int SLOW_EXPORT_MS = 400;
constexpr int MIN_WIDTH = 640;
constexpr int MIN_HEIGHT = 400;

typedef struct Export Export;

/* Runs on a worker. @path is NULL for the clipboard. */
typedef bool (*ExportFunc) (Export *export, const ArdContext *context, GError **error);

struct Export
{
  ExportFunc run;
  const ArdResults *results;
  const ArdFigure *figure; /* or NULL where no figure is wanted */
  graphene_size_t size;
  const char *path;
  ArdJob *job;
  const ArdRendering *for_clipboard;
};
ARD_DEFINE_AUTOPTR (Export)

/* The main thread's side of an export. */
typedef struct
{
  ArdWindow *window;
  bool trains;
  unsigned timer; /* 0 once it has proved slow */
} Watch;

/* Slides and paper are light, whatever the desktop. */
static const ArdTheme paper = { .dark = false, .scale = 1, .still = true };

/* Takes over @finished, the results to export. Without any, fails. */
static bool
use_results (Export *export, ArdResults *finished)
{
  export->results = ard_adopt (export, finished);
  return finished != NULL;
}

static bool
finish_models (Export *export, const ArdContext *context, GError **error)
{
  return use_results (export, ard_finish_models (context, export->results, error));
}

static bool
finish_figure (Export *export, const ArdContext *context, GError **error)
{
  return use_results (export, ard_finish_figure (context, export->results, export->figure, error));
}

/* Takes over @bytes. Without any, fails. */
static bool
write_bytes (const Export *export, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) owned = bytes;
  return owned && ard_job_check (export->job, error)
         && ard_write_file (export->path, g_bytes_get_data (owned, NULL), g_bytes_get_size (owned),
                            error);
}

static bool
write_figure (Export *export, const ArdContext *context, GError **error)
{
  ArdImageFormat format;
  return ard_image_format_for_path (export->path, &format, error)
         && finish_figure (export, context, error)
         && write_bytes (export,
                         ard_export_figure (export->figure, &(ArdScene){ export->results }, &paper,
                                            format, export->size.width, export->size.height, error),
                         error);
}

static bool
render_figure (Export *export, const ArdContext *context, GError **error)
{
  if (!finish_figure (export, context, error))
    return false;
  g_autoptr (ArdRenderOrder) order = ard_render_order_new ((ArdRenderOrder){
      export->figure, { export->results }, paper, export->size.width, export->size.height, 2 });
  export->for_clipboard = ard_adopt (export, ard_render (order, context->job, error));
  return export->for_clipboard != NULL;
}

static bool
write_handout (Export *export, const ArdContext *context, GError **error)
{
  return finish_models (export, context, error)
         && write_bytes (export, ard_export_handout (context, export->results, error), error);
}

static bool
write_table (Export *export, const ArdContext *context, ArdTable *(*tabulate) (const ArdResults *),
             GError **error)
{
  if (!finish_models (export, context, error))
    return false;
  g_autoptr (ArdTable) table = tabulate (export->results);
  return ard_job_check (export->job, error)
         && ard_table_save_csv (table, true, export->path, error);
}

static bool
write_predictions (Export *export, const ArdContext *context, GError **error)
{
  return write_table (export, context, ard_predictions_table, error);
}

static bool
write_scoreboard (Export *export, const ArdContext *context, GError **error)
{
  return write_table (export, context, ard_scoreboard_table, error);
}

static bool
write_python (Export *export, const ArdContext *context, GError **error)
{
  return ard_python_save (export->results, export->path, error);
}

static bool
needs_models (const Export *export)
{
  return export->run == write_handout || export->run == write_predictions
         || export->run == write_scoreboard;
}

static void
run_in_thread (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Export *export = data;
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);
  GError *error = NULL;
  if ((!export->path
       || ard_experiment_check_output (export->results->experiment, export->path, &error))
      && export->run (export, &(ArdContext){ cache, export->job }, &error))
    g_task_return_boolean (task, true);
  else
    g_task_return_error (task, error);
}

static void
on_slow (void *data)
{
  Watch *watch = data;
  watch->timer = 0;
  ard_toast_hold (ard_window_get_toast (watch->window),
                  watch->trains ? _ ("Finishing the training, to export its results…")
                                : _ ("Exporting…"),
                  "win.cancel-export");
}

static void
report (ArdWindow *window, const Export *export, const GError *error)
{
  if (error)
    {
      if (!g_error_matches (error, ARD_ERROR, ARD_ERROR_CANCELLED))
        ard_tell (GTK_WINDOW (window), _ ("Could Not Export"), error->message);
    }
  else if (export->for_clipboard)
    {
      g_autoptr (GdkTexture) texture = ard_rendering_to_texture (export->for_clipboard);
      gdk_clipboard_set_texture (gtk_widget_get_clipboard (GTK_WIDGET (window)), texture);
      ard_toast_say (ard_window_get_toast (window), _ ("Figure copied"));
    }
  else
    {
      g_autofree char *name = g_filename_display_basename (export->path);
      /* Translators: %s is the name of a file. */
      g_autofree char *text = g_strdup_printf (_ ("Exported to “%s”"), name);
      ard_toast_say (ard_window_get_toast (window), text);
    }
}

static void
on_exported (GObject *source, GAsyncResult *result, void *data)
{
  g_autofree Watch *watch = data;
  g_autoptr (GError) error = NULL;
  if (watch->timer)
    g_source_remove (watch->timer);
  else
    ard_toast_release (ard_window_get_toast (watch->window));
  g_task_propagate_boolean (G_TASK (result), &error);
  report (watch->window, g_task_get_task_data (G_TASK (result)), error);

  g_object_unref (watch->window);
  g_application_release (g_application_get_default ());
}

/* The exports under way share one job, which Cancel ends. */
static ArdJob *
window_job (GtkWindow *window)
{
  if (!g_object_get_data (G_OBJECT (window), "export-job"))
    g_object_set_data_full (G_OBJECT (window), "export-job", ard_job_new (NULL, NULL),
                            (GDestroyNotify)ard_unref);
  return g_object_get_data (G_OBJECT (window), "export-job");
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, void *window)
{
  ard_job_cancel (window_job (window));
  g_object_set_data (window, "export-job", NULL);
}

/* It exports the results as they are now, which may be further on than when it was asked for. */
static void
start (GtkWindow *window, const char *const *paths, const void *wanted)
{
  Export *export = ard_new (Export);
  *export = *(const Export *)wanted;
  export->results =
      ard_hold (export, ard_document_get_results (ard_window_get_document (ARD_WINDOW (window))));
  export->path = ard_strdup (export, paths[0]);
  export->job = ard_hold (export, window_job (window));

  Watch *watch = g_new0 (Watch, 1);
  watch->window = g_object_ref (ARD_WINDOW (window));
  watch->trains = needs_models (export) && ard_finish_must_train (export->results);
  watch->timer = g_timeout_add_once (SLOW_EXPORT_MS, on_slow, watch);
  g_application_hold (g_application_get_default ());

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_exported, watch);
  g_task_set_task_data (task, export, (GDestroyNotify)ard_unref);
  g_task_run_in_thread (task, run_in_thread);
}

static Export *
export_new (ArdWindow *window, ExportFunc run)
{
  graphene_size_t size = ard_window_get_figure_size (window);
  Export *export = ard_new (Export);
  export->run = run;
  export->figure =
      ard_tab_current (ard_document_get_experiment (ard_window_get_document (window)))->figure;
  export->size = GRAPHENE_SIZE_INIT (CLAMP ((int)size.width, MIN_WIDTH, ARD_MAX_FIGURE_SIDE),
                                     CLAMP ((int)size.height, MIN_HEIGHT, ARD_MAX_FIGURE_SIDE));
  return export;
}

/* The file is named after the document and @what. */
static void
ask_where (ArdWindow *window, ExportFunc run, const char *what, const char *extension)
{
  ArdDocument *document = ard_window_get_document (window);
  g_autoptr (Export) export = export_new (window, run);
  g_autofree char *folder = ard_suggest_folder (document);
  g_autofree char *stem = ard_suggest_name (document);
  g_autofree char *name = g_strjoin ("-", stem, what, NULL);
  ard_choose_destination (GTK_WINDOW (window), _ ("Export"), folder, name, extension, start,
                          export);
}

static void
on_figure (GSimpleAction *action, GVariant *extension, void *window)
{
  const ArdTab *tab =
      ard_tab_current (ard_document_get_experiment (ard_window_get_document (window)));
  ask_where (window, write_figure, _ (tab->title), g_variant_get_string (extension, NULL));
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, void *window)
{
  g_autoptr (Export) export = export_new (window, render_figure);
  start (window, (const char *[]){ NULL }, export);
}

static void
on_handout (GSimpleAction *action, GVariant *parameter, void *window)
{
  ask_where (window, write_handout, C_ ("file name", "handout"), ".pdf");
}

static void
on_predictions (GSimpleAction *action, GVariant *parameter, void *window)
{
  ask_where (window, write_predictions, C_ ("file name", "predictions"), ".csv");
}

static void
on_scoreboard (GSimpleAction *action, GVariant *parameter, void *window)
{
  ask_where (window, write_scoreboard, C_ ("file name", "scores"), ".csv");
}

static void
on_python (GSimpleAction *action, GVariant *parameter, void *window)
{
  ask_where (window, write_python, NULL, ".py");
}

void
ard_exporting_attach (ArdWindow *window)
{
  static const GActionEntry actions[] = {
    { "export-figure", on_figure, "s" },    { "copy-figure", on_copy },
    { "export-handout", on_handout },       { "export-predictions", on_predictions },
    { "export-scoreboard", on_scoreboard }, { "export-python", on_python },
    { "cancel-export", on_cancel },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
