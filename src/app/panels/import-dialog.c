#include "app/panels/import-dialog.h"

#include "app/panels/drop-down.h"
#include "app/panels/table-view.h"
#include "app/panels/widgets.h"
#include "app/resources.h"
#include "base/error.h"

#include <adwaita.h>
#include <glib/gi18n.h>

constexpr int PREVIEW_ROWS = 40;
constexpr int PREVIEW_COLUMNS = 24;

typedef struct
{
  const char *name; /* for g_convert() */
  const char *label;
} Encoding;

static const Encoding encodings[] = {
  { "UTF-8", "UTF-8" },
  { "WINDOWS-1252", N_ ("Windows-1252 (Western)") },
  { "UTF-16", "UTF-16" },
  { "ISO-8859-15", N_ ("ISO-8859-15 (Western)") },
  { "MACINTOSH", N_ ("Mac Roman (Western)") },
  { "WINDOWS-1250", N_ ("Windows-1250 (Central European)") },
  { "WINDOWS-1251", N_ ("Windows-1251 (Cyrillic)") },
  { "WINDOWS-1253", N_ ("Windows-1253 (Greek)") },
  { "WINDOWS-1254", N_ ("Windows-1254 (Turkish)") },
  { "WINDOWS-1255", N_ ("Windows-1255 (Hebrew)") },
  { "WINDOWS-1256", N_ ("Windows-1256 (Arabic)") },
  { "GB18030", N_ ("GB18030 (Chinese)") },
  { "BIG5", N_ ("Big5 (Chinese)") },
  { "CP932", N_ ("Shift JIS (Japanese)") },
  { "CP949", N_ ("EUC-KR (Korean)") },
  { "UTF-16BE", "UTF-16BE" },
};

enum
{
  WINDOWS_1252 = 1,
  UTF_16 = 2,
};

/* Lists of choices end with a NULL label. The first choice is to find the value. */
typedef struct
{
  int value;
  const char *label;
} Choice;

static const Choice separators[] = {
  { 0, N_ ("Automatic") },      { ',', N_ ("Comma") },
  { ';', N_ ("Semicolon") },    { '\t', N_ ("Tab") },
  { '|', N_ ("Vertical bar") }, { ' ', N_ ("Space") },
  { ':', N_ ("Colon") },        { 0 },
};
static const Choice decimals[] = {
  { 0, N_ ("Automatic") }, { '.', N_ ("Point") }, { ',', N_ ("Comma") }, { 0 }
};
static const Choice headers[] = { { ARD_HEADER_FIND, N_ ("Automatic") },
                                  { ARD_HEADER_YES, N_ ("Column names") },
                                  { ARD_HEADER_NO, N_ ("Data") },
                                  { 0 } };

#define ARD_TYPE_IMPORT_DIALOG (ard_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ArdImportDialog, ard_import_dialog, ARD, IMPORT_DIALOG, AdwWindow)

struct _ArdImportDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  GtkButton *accept;
  GtkWidget *banner, *encoding_buttons;
  GtkLabel *cause;
  GtkDropDown *encoding, *separator, *decimal, *header;
  GtkCheckButton *find_lines;
  GtkSpinButton *lines;
  GtkEditable *missing;
  GtkLabel *summary, *problem, *notes;
  ArdTableView *view;

  ArdDocument *document;
  const ArdExperiment *original;
  bool refused;
  ArdExperiment *draft; /* the original with the options chosen, and never shared */
  ArdTable *preview;    /* NULL where they cannot read the file */
  unsigned pending;     /* the source of a queued refresh, or 0 */
  bool showing;
};

G_DEFINE_FINAL_TYPE (ArdImportDialog, ard_import_dialog, ADW_TYPE_WINDOW)

/* A @value that is not among the choices, as a file may have, is listed last. */
static void
show_choices (GtkDropDown *drop_down, const Choice *choices, int value, int found)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const char *labels[G_N_ELEMENTS (separators)];
  size_t count = 0, selected = SIZE_MAX;

  for (; choices[count].label != NULL; count++)
    {
      labels[count] = _ (choices[count].label);
      if (choices[count].value == value)
        selected = count;
      if (count > 0 && value == choices[0].value && choices[count].value == found)
        labels[0] = ard_printf (scratch, _ ("Found: %s"), labels[count]);
    }
  if (selected == SIZE_MAX)
    {
      selected = count;
      labels[count++] = ard_printf (scratch, "%c", g_ascii_isprint (value) ? value : '?');
    }
  ard_drop_down_fill (drop_down, labels, count, selected);
}

static int
read_choice (GtkDropDown *drop_down, const Choice *choices, int otherwise)
{
  for (unsigned i = 0; choices[i].label != NULL; i++)
    if (i == gtk_drop_down_get_selected (drop_down))
      return choices[i].value;
  return otherwise;
}

static void
show_encodings (ArdImportDialog *self, const char *encoding)
{
  const char *labels[G_N_ELEMENTS (encodings) + 1];
  size_t count = G_N_ELEMENTS (encodings), selected = encoding != NULL ? count : 0;

  for (size_t i = 0; i < count; i++)
    {
      labels[i] = _ (encodings[i].label);
      if (encoding != NULL && g_ascii_strcasecmp (encoding, encodings[i].name) == 0)
        selected = i;
    }
  labels[count] = encoding;
  ard_drop_down_fill (self->encoding, labels, count + (selected == count), selected);
}

static char *
join_marks (const char *const *marks)
{
  return g_strjoinv (", ", (char **)(marks != NULL ? marks : ard_usual_missing_marks));
}

static const char *const *
read_marks (ArdImportDialog *self)
{
  const char *text = gtk_editable_get_text (self->missing);
  const char *const *original = self->original->data.import.dialect.missing;
  g_autofree char *before = join_marks (original);
  g_autofree char *usual = join_marks (NULL);
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  const char *const *marks = ard_array (self->draft, const char *, 1);

  if (g_str_equal (text, before))
    return ard_names_copy (self->draft, original);
  if (g_str_equal (text, usual))
    return NULL;
  for (char **part = parts; *part != NULL; part++)
    if (*g_strstrip (*part) != '\0')
      marks = ard_names_set (self->draft, marks, *part, true);
  return marks;
}

static void
read_options (ArdImportDialog *self)
{
  unsigned encoding = gtk_drop_down_get_selected (self->encoding);

  ard_unref (self->draft);
  self->draft = ard_experiment_copy (self->original);

  ArdDialect *dialect = &self->draft->data.import.dialect;
  if (encoding < G_N_ELEMENTS (encodings))
    dialect->encoding = encoding > 0 ? encodings[encoding].name : NULL;
  dialect->delimiter = (char)read_choice (self->separator, separators, dialect->delimiter);
  dialect->decimal = (char)read_choice (self->decimal, decimals, dialect->decimal);
  dialect->header = (ArdHeader)read_choice (self->header, headers, (int)dialect->header);
  dialect->skip_lines = gtk_check_button_get_active (self->find_lines)
                            ? -1
                            : gtk_spin_button_get_value_as_int (self->lines);
  dialect->missing = read_marks (self);
}

static void
show_options (ArdImportDialog *self, const ArdDialect *dialect, const ArdDialect *found)
{
  self->showing = true;
  show_choices (self->separator, separators, dialect->delimiter, found->delimiter);
  show_choices (self->decimal, decimals, dialect->decimal, found->decimal);
  show_choices (self->header, headers, (int)dialect->header, (int)found->header);
  gtk_check_button_set_active (self->find_lines, dialect->skip_lines < 0);
  gtk_spin_button_set_value (self->lines,
                             dialect->skip_lines < 0 ? found->skip_lines : dialect->skip_lines);
  self->showing = false;
}

static void
show_preview (ArdImportDialog *self)
{
  const ArdTable *preview = self->preview;
  g_autoptr (ArdTable) start =
      ard_table_new (preview->n_rows, MIN (preview->n_columns, PREVIEW_COLUMNS));
  g_autoptr (GString) notes = g_string_new (NULL);
  size_t n_numeric = 0;

  for (size_t c = 0; c < start->n_columns; c++)
    start->columns[c] = ard_hold (start, preview->columns[c]);
  for (size_t c = 0; c < preview->n_columns; c++)
    n_numeric += preview->columns[c]->type == ARD_NUMERIC;
  for (size_t i = 0; i < MIN (preview->notes->count, 3); i++)
    g_string_append_printf (notes, "%s%s", i > 0 ? "\n" : "", preview->notes->items[i].text);

  ard_table_view_set (self->view, start, NULL);
  ard_label_printf (self->summary,
                    ngettext ("Preview: %s column, %s numeric", "Preview: %s columns, %s numeric",
                              preview->n_columns),
                    ard_number_count (preview->n_columns).text, ard_number_count (n_numeric).text);
  ard_label_show (self->notes, notes->len > 0 ? notes->str : NULL);
}

static void
refresh (ArdImportDialog *self)
{
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->pending, g_source_remove);
  read_options (self);

  const ArdImport *import = &self->draft->data.import;
  ard_unref (self->preview);
  self->preview = ard_import_preview (import->paths[0], &import->dialect, PREVIEW_ROWS, &error);
  show_options (self, &import->dialect,
                self->preview != NULL ? &self->preview->dialect : &import->dialect);

  ard_label_show (self->problem, error != NULL ? error->message : NULL);
  ard_label_show (self->summary, NULL);
  ard_label_show (self->notes, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->view), self->preview != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->accept), self->preview != NULL);
  if (self->preview != NULL)
    show_preview (self);
}

static gboolean
on_idle (void *data)
{
  ARD_IMPORT_DIALOG (data)->pending = 0;
  refresh (data);
  return G_SOURCE_REMOVE;
}

/* A drop-down does not survive being refilled from its own signal. */
static void
queue_refresh (ArdImportDialog *self)
{
  if (!self->showing && self->pending == 0)
    self->pending = g_idle_add_full (G_PRIORITY_HIGH, on_idle, self, NULL);
}

static void
on_lines_changed (ArdImportDialog *self)
{
  if (self->showing)
    return;
  gtk_check_button_set_active (self->find_lines, FALSE);
  queue_refresh (self);
}

static bool
is_gone (ArdImportDialog *self, const char *column)
{
  return column != NULL && ard_table_find (self->preview, column) < 0
         && g_strcmp0 (column, self->draft->data.import.source_name) != 0;
}

static void
drop_lost_columns (ArdImportDialog *self, ArdExperiment *next)
{
  next->forgiving = true;
  for (size_t m = 0; m < next->n_models; m++)
    if (is_gone (self, next->models[m].per_group))
      next->models[m].per_group = NULL;
  if (!is_gone (self, next->target))
    return;

  /* These are other columns altogether: guess again. */
  ard_experiment_forget_target (next);
  next->ignore = NULL;
}

static void
on_accept (ArdImportDialog *self)
{
  gtk_spin_button_update (self->lines);
  refresh (self);
  if (self->preview == NULL)
    return;
  drop_lost_columns (self, self->draft);

  g_autoptr (ArdDocument) document = g_object_ref (self->document);
  g_autoptr (ArdExperiment) next = ard_experiment_copy (self->draft);
  bool refused = self->refused || ard_document_get_experiment (document) == NULL;

  gtk_window_destroy (GTK_WINDOW (self));
  if (refused)
    ard_document_retry (document, next);
  else
    ard_document_commit (document, g_steal_pointer (&next));
}

static void
on_windows_1252 (ArdImportDialog *self)
{
  gtk_drop_down_set_selected (self->encoding, WINDOWS_1252);
  on_accept (self);
}

static void
on_utf_16 (ArdImportDialog *self)
{
  gtk_drop_down_set_selected (self->encoding, UTF_16);
  on_accept (self);
}

static void
ard_import_dialog_dispose (GObject *object)
{
  ArdImportDialog *self = ARD_IMPORT_DIALOG (object);

  self->showing = true;
  g_clear_handle_id (&self->pending, g_source_remove);
  g_clear_object (&self->document);
  g_clear_pointer (&self->original, ard_unref);
  g_clear_pointer (&self->draft, ard_unref);
  g_clear_pointer (&self->preview, ard_unref);
  G_OBJECT_CLASS (ard_import_dialog_parent_class)->dispose (object);
}

static void
ard_import_dialog_class_init (ArdImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ard_import_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (ARD_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("import-dialog"));
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, title);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, accept);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, banner);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, encoding_buttons);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, cause);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, encoding);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, separator);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, decimal);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, header);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, find_lines);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, lines);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, missing);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, ArdImportDialog, view);
  gtk_widget_class_bind_template_callback (widget_class, queue_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_lines_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, on_windows_1252);
  gtk_widget_class_bind_template_callback (widget_class, on_utf_16);
}

static void
ard_import_dialog_init (ArdImportDialog *self)
{
  self->showing = true;
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_drop_down_prepare (self->encoding, _ ("Encoding"));
  ard_drop_down_prepare (self->separator, _ ("Separator"));
  ard_drop_down_prepare (self->decimal, _ ("Decimal mark"));
  ard_drop_down_prepare (self->header, _ ("First row"));
}

GtkWindow *
ard_import_dialog_present (GtkWindow *parent, ArdDocument *document,
                           const ArdExperiment *experiment, const GError *error)
{
  const ArdDialect *dialect = &experiment->data.import.dialect;

  g_return_val_if_fail (ard_names_count (experiment->data.import.paths) > 0, NULL);

  ArdImportDialog *self = g_object_new (ARD_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
  bool undecoded = g_error_matches (error, ARD_ERROR, ARD_ERROR_ENCODING);
  g_autofree char *title = ard_experiment_title (experiment);
  g_autofree char *marks = join_marks (dialect->missing);

  self->document = g_object_ref (document);
  self->original = ard_ref (experiment);
  self->refused = error != NULL;
  adw_window_title_set_subtitle (self->title, title);
  gtk_button_set_label (self->accept, error != NULL ? _ ("Open") : _ ("Apply"));
  ard_label_show (self->cause, error != NULL ? error->message : NULL);
  gtk_widget_set_visible (self->banner, error != NULL);
  gtk_widget_set_visible (self->encoding_buttons, undecoded);

  gtk_editable_set_text (self->missing, marks);
  show_encodings (self, undecoded && dialect->encoding == NULL ? encodings[WINDOWS_1252].name
                                                               : dialect->encoding);
  show_options (self, dialect, dialect);
  refresh (self);
  gtk_window_set_focus (GTK_WINDOW (self), self->preview != NULL && error != NULL
                                               ? GTK_WIDGET (self->accept)
                                               : GTK_WIDGET (self->encoding));
  gtk_window_present (GTK_WINDOW (self));
  return GTK_WINDOW (self);
}
