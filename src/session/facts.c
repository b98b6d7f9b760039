#include "session/facts.h"

#include "base/text.h"
#include "base/tool.h"
#include "journal/fields.h"
#include "site/environment.h"

#include <string.h>
#include <sys/utsname.h>

static json_t *text_list(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, json_text(recordable_assignment(texts->pdata[i])));
    return list;
}

/* What a tool prints, as one line; "" where the tool is not installed. */
static json_t *tool_text(const char *const *argv)
{
    g_autofree char *output = find_program(argv[0], NULL) ? tool_output(argv, NULL, NULL) : NULL;
    g_autofree char *line = printable_line(output ? output : "", -1, 300);
    return json_text(line);
}

static json_t *command_text(const Request *request)
{
    g_autofree const char **words = g_new0(const char *, g_strv_length(request->command) + 1);
    for (guint i = 0; request->command[i]; i++) {
        const char *word = request->command[i];
        size_t option =
            g_str_has_prefix(word, "--") && strchr(word, '=') ? strcspn(word, "=") + 1 : 0;
        words[i] = intern_printf("%.*s%s", (int)option, word, recordable_assignment(word + option));
    }
    g_autofree char *joined = shell_join(words);
    return json_text(intern_printf("mpilimits run %s", joined));
}

json_t *session_facts(const Session *session, const Machine *machine)
{
    const Site *site = session->site;
    const char *scratch = session_scratch(session);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    struct utsname system;
    uname(&system);
    json_t *facts = json_pack(
        "{ss so ss ss so so sI sI sI sI sf ss}", "time", time, "command",
        command_text(session->request), "version", VERSION, "scheduler",
        site->scheduler ? site->scheduler->name : "", "hosts", text_list(site->hosts), "kernel",
        json_text(intern_printf("%s %s", system.release, system.machine)), "cores",
        (json_int_t)site->cores, "available_memory", (json_int_t)site->available_memory,
        "max_memory", (json_int_t)machine->memory, "max_disk", (json_int_t)machine->disk,
        "timeout_s", session->request->timeout, "pages", session->request->pages);
    json_object_set_new(
        facts, "file_system",
        tool_text((const char *[]){"findmnt", "-nfo", "FSTYPE", "-T", scratch, NULL}));
    json_object_set_new(facts, "striping",
                        tool_text((const char *[]){"lfs", "getstripe", "-d", scratch, NULL}));
    json_object_set_new(facts, "queue_pair_cap", json_integer((json_int_t)site->queue_pair_cap));
    return facts;
}

json_t *library_facts(const Library *library)
{
    if (library->obstacle)
        return json_pack("{so}", "obstacle", json_text(library->obstacle));
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (char **variable = library->envp; *variable; variable++)
        if (is_mpi_variable(*variable))
            g_ptr_array_add(variables, *variable);
    const Launcher *launcher = &library->launcher;
    return json_pack("{ss ss so ss so so ss so ss so so}", "obstacle", "", "release",
                     family_release(library->version), "version", json_text(library->version),
                     "fingerprint", library->fingerprint, "library", json_text(library->library),
                     "compiler", json_text(library->compiler), "launcher",
                     launcher->template ? "template" : launcher->row->name, "launcher_program",
                     json_text(launcher->program), "pmi",
                     launcher->row->needs_pmi ? launcher->pmi : "", "modules",
                     text_list(library->request->modules), "variables", text_list(variables));
}

json_t *setting_facts(const Setting *setting)
{
    return json_pack("{so so}", "changes", text_list(setting->changes), "modules",
                     text_list(setting->modules));
}
