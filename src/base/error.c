#include "base/error.h"

#define OWN_ERROR g_quark_from_static_string("mpilimits")

static void set_error(GError **error, ExitStatus status, const char *format, va_list arguments)
{
    g_propagate_error(error, g_error_new_valist(OWN_ERROR, (int)status, format, arguments));
}

gboolean bad_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, EXIT_USAGE, format, arguments);
    va_end(arguments);
    return FALSE;
}

gboolean unable(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, EXIT_UNABLE, format, arguments);
    va_end(arguments);
    return FALSE;
}

ExitStatus error_exit_status(const GError *error)
{
    if (error->domain == OWN_ERROR)
        return (ExitStatus)error->code;
    return error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_UNABLE;
}
