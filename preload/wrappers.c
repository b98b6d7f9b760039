/* Defines each function of calls.def under both its names: Open MPI's Fortran, and part of
 * MPICH's, call only the PMPI_ one. */
#include "intercept.h"
#include "kinds.h"

#include <mpi.h>

/* Bindings look for these by name, so none may appear that the MPI lacks. */
#define HAS_LARGE_COUNTS (MPI_VERSION >= 4)
#define HAS_PERSISTENT_COLLECTIVES (MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5)

// clang-format off
#define WORDS_0(AS) AS##_NOTHING
#define WORDS_1(AS) AS(a)
#define WORDS_2(AS) WORDS_1(AS), AS(b)
#define WORDS_3(AS) WORDS_2(AS), AS(c)
#define WORDS_4(AS) WORDS_3(AS), AS(d)
#define WORDS_5(AS) WORDS_4(AS), AS(e)
#define WORDS_6(AS) WORDS_5(AS), AS(f)
#define WORDS_7(AS) WORDS_6(AS), AS(g)
#define WORDS_8(AS) WORDS_7(AS), AS(h)
#define WORDS_9(AS) WORDS_8(AS), AS(i)
#define WORDS_10(AS) WORDS_9(AS), AS(j)
#define WORDS_11(AS) WORDS_10(AS), AS(k)
#define WORDS_12(AS) WORDS_11(AS), AS(l)
#define WORDS_13(AS) WORDS_12(AS), AS(m)
#define PLUS_0(AS)
#define PLUS_1(AS) , AS(request)
#define PLUS_2(AS) , AS(info), AS(request)
#define PARAMETER(name) Word name
#define PARAMETER_NOTHING void
#define VALUE(name) name
#define VALUE_NOTHING 0
#define ZERO(name) 0
#define ZERO_NOTHING

/* The label gives it a name that mpi.h has already declared with other types. */
#define WRAPPER(symbol, call, count, more)                                                        \
    __attribute__((visibility("default")))                                                        \
    int watch_##symbol(WORDS_##count(PARAMETER) PLUS_##more(PARAMETER)) __asm__(#symbol);         \
    int watch_##symbol(WORDS_##count(PARAMETER) PLUS_##more(PARAMETER))                           \
    {                                                                                             \
        static Entry entry = {&(call), #symbol, 0};                                               \
        const Word words[ARGUMENTS_MAX] = {WORDS_##count(VALUE) PLUS_##more(VALUE)};              \
        return intercept(&entry, words, (Word)__builtin_return_address(0));                       \
    }

/* The assertion does not compile unless mpi.h agrees on the number of arguments. */
#define DEFINE(name, count, more, kind, signature, form, flags)                                   \
    _Static_assert(sizeof PMPI_##name(WORDS_##count(ZERO) PLUS_##more(ZERO)), "arguments");       \
    static Call name##_call = {"MPI_" #name, form, signature, &kind##_kind, flags, {0}};          \
    WRAPPER(MPI_##name, name##_call, count, more)                                                 \
    WRAPPER(PMPI_##name, name##_call, count, more)

#if HAS_LARGE_COUNTS
#define IF_LARGE_COUNTS(...) __VA_ARGS__
#else
#define IF_LARGE_COUNTS(...)
#endif
#if HAS_PERSISTENT_COLLECTIVES
#define IF_PERSISTENT_COLLECTIVES(...) __VA_ARGS__
#else
#define IF_PERSISTENT_COLLECTIVES(...)
#endif

#define BLOCKING " call=blocking"
#define NONBLOCKING " call=nonblocking"
#define PERSISTENT " call=persistent"

#define BOTH_WIDTHS(name, count, more, kind, signature, form, flags)                              \
    DEFINE(name, count, more, kind, signature, form " addressing=elements|bytes", flags)          \
    IF_LARGE_COUNTS(                                                                              \
        DEFINE(name##_c, count, more, kind, signature, form " addressing=large", (flags) | LARGE))

#define CALL(name, count, ...) DEFINE(name, count, 0, __VA_ARGS__)
#define COUNTED(name, count, ...) BOTH_WIDTHS(name, count, 0, __VA_ARGS__)

#define SEND(name, nonblocking)                                                                   \
    BOTH_WIDTHS(name, 6, 0, one_way, ".ctpgm", P2P BLOCKING, 0)                                   \
    BOTH_WIDTHS(nonblocking, 6, 1, one_way, ".ctpgm", P2P NONBLOCKING, REQUEST)                   \
    BOTH_WIDTHS(name##_init, 6, 1, one_way, ".ctpgm", P2P PERSISTENT, REQUEST)

#define COLLECTIVE(name, nonblocking, count, signature, op, flags)                                \
    BOTH_WIDTHS(name, count, 0, collective, signature, "op=" op BLOCKING, flags)                  \
    BOTH_WIDTHS(nonblocking, count, 1, collective, signature, "op=" op NONBLOCKING,               \
                (flags) | REQUEST)                                                                \
    IF_PERSISTENT_COLLECTIVES(BOTH_WIDTHS(name##_init, count, 2, collective, signature,           \
                                          "op=" op PERSISTENT, (flags) | REQUEST))

#define READ_AND_WRITE(i, suffix, count, signature, form, flags)                                  \
    COUNTED(File_##i##read##suffix, count, io, signature, "op=read|file_read " form, flags)       \
    COUNTED(File_##i##write##suffix, count, io, signature, "op=write|file_write " form, flags)
#define FILE_ACCESS(...) READ_AND_WRITE(, __VA_ARGS__)
#define FILE_REQUEST(suffix, count, signature, form, flags)                                       \
    READ_AND_WRITE(i, suffix, count, signature, "mode=nonblocking " form, (flags) | REQUEST)
#define FILE_END(suffix)                                                                          \
    CALL(File_read##suffix, 3, waiting, "", "", 0)                                                \
    CALL(File_write##suffix, 3, waiting, "", "", 0)
// clang-format on

#include "calls.def"
