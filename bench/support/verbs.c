#include "support/verbs.h"

#include "common/spec.h"

#include <dlfcn.h>
#include <glob.h>
#include <linux/netlink.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's numbers in <rdma/rdma_netlink.h>, which older systems' headers lack. */
enum { CLIENT_DEVICES = 5, COMMAND_RESOURCES = 9, CLIENT_SHIFT = 10, PROTOCOL_RDMA = 20 };
enum { SUMMARY = 15, SUMMARY_ENTRY, ENTRY_NAME, ENTRY_COUNT };

typedef struct {
    const char *at, *end;
} Attributes;

/* The contents of the next attribute of that type; `at` is NULL if there is none. */
static Attributes next_attribute(Attributes *list, int type)
{
    struct nlattr header;
    while (list->at && list->end - list->at >= (long)sizeof header) {
        memcpy(&header, list->at, sizeof header);
        if (header.nla_len < sizeof header || header.nla_len > list->end - list->at)
            break;
        Attributes contents = {list->at + sizeof header, list->at + header.nla_len};
        list->at += NLMSG_ALIGN(header.nla_len);
        if ((header.nla_type & NLA_TYPE_MASK) == type)
            return contents;
    }
    return (Attributes){0};
}

static uint64_t queue_pairs_of(Attributes device)
{
    Attributes summary = next_attribute(&device, SUMMARY);
    uint64_t count = 0;
    for (Attributes entry; (entry = next_attribute(&summary, SUMMARY_ENTRY)).at;) {
        Attributes name = next_attribute(&entry, ENTRY_NAME);
        Attributes value = next_attribute(&entry, ENTRY_COUNT);
        if (name.at && value.at && strcmp(name.at, "qp") == 0)
            memcpy(&count, value.at, sizeof count);
    }
    return count;
}

bool verbs_present(void)
{
    glob_t devices = {0};
    bool found = glob("/sys/class/infiniband/*", GLOB_NOSORT, NULL, &devices) == 0;
    globfree(&devices);
    return found;
}

uint64_t verbs_queue_pairs(void)
{
    /* Not socket(), whose calls count towards the MPI's peak of descriptors. */
    int kernel = (int)syscall(SYS_socket, AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, PROTOCOL_RDMA);
    if (kernel < 0)
        return 0;
    struct nlmsghdr request = {.nlmsg_len = sizeof request,
                               .nlmsg_type = CLIENT_DEVICES << CLIENT_SHIFT | COMMAND_RESOURCES,
                               .nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP};
    send(kernel, &request, sizeof request, 0);
    /* The kernel writes each part of its answer during our call, so there is nothing to wait for.
     */
    struct nlmsghdr answer[512];
    uint64_t most = 0;
    for (ssize_t left; (left = recv(kernel, answer, sizeof answer, MSG_DONTWAIT)) > 0;)
        for (struct nlmsghdr *part = answer; NLMSG_OK(part, left); part = NLMSG_NEXT(part, left))
            if (part->nlmsg_type == request.nlmsg_type)
                most = larger(most, queue_pairs_of((Attributes){NLMSG_DATA(part),
                                                                (char *)part + part->nlmsg_len}));
    close(kernel);
    return most;
}

/* The start of libibverbs' struct ibv_device_attr, and room for the rest. */
typedef struct {
    char firmware[64];
    uint64_t guids_and_sizes[4];
    uint32_t vendor_and_version[3];
    int max_qp;
    char rest[512];
} DeviceAttributes;

/* Only the driver of a device knows the cap. An MPI that uses verbs has the library anyway. */
uint64_t verbs_queue_pair_cap(void)
{
    void *library = verbs_present() ? dlopen("libibverbs.so.1", RTLD_NOW) : NULL;
    if (!library)
        return 0;
    void **(*list_devices)(int *) = dlsym(library, "ibv_get_device_list");
    void (*free_list)(void **) = dlsym(library, "ibv_free_device_list");
    void *(*open_device)(void *) = dlsym(library, "ibv_open_device");
    int (*query_device)(void *, DeviceAttributes *) = dlsym(library, "ibv_query_device");
    int (*close_device)(void *) = dlsym(library, "ibv_close_device");
    void **devices = list_devices(NULL);
    if (!devices)
        return 0;
    uint64_t least = UINT64_MAX;
    for (void **device = devices; *device; device++) {
        void *context = open_device(*device);
        DeviceAttributes attributes;
        if (context && query_device(context, &attributes) == 0 && attributes.max_qp > 0)
            least = smaller(least, (uint64_t)attributes.max_qp);
        if (context)
            close_device(context);
    }
    free_list(devices);
    return least == UINT64_MAX ? 0 : least;
}
