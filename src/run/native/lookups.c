/* Notes the files that a program looks for and does not find, in its scratch folder or beside its own code.
 * The kernel pauses each lookup and tells us; the program then goes on as if nobody had looked. */
#include "supervisor.h"

static char missed[2048];
static size_t missed_size;
static bool is_complete;

/* The names, one a line; false if the run was not observed. */
bool lookups_missed(struct bytes *names) {
  *names = (struct bytes){missed, missed_size};
  return is_complete;
}

#if HAS_SECCOMP
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

/* The kernel's definitions, which installed headers may lack. */
struct notice { uint64_t id; uint32_t pid, flags; int number; uint32_t architecture; uint64_t address, args[6]; };
struct notice_reply { uint64_t id; int64_t value; int32_t error; uint32_t flags; };
enum { GO_ON = 1 };
#define RECEIVE_NOTICE _IOWR('!', 0, struct notice)
#define SEND_REPLY _IOWR('!', 1, struct notice_reply)

static int listener = -1, handover[2] = {-1, -1};
static const char *own_folder;

static bool can_go_on_after_notice(void) {
  struct utsname system;
  char *minor;
  return uname(&system) == 0 && 1000 * strtol(system.release, &minor, 10) + atol(minor + 1) >= 5005;
}

/* Sends the descriptor `*fd` over `socket`, or receives one into it. */
static bool pass_descriptor(int socket, int *fd) {
  union { struct cmsghdr header; char space[CMSG_SPACE(sizeof(int))]; } control = {
      .header = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
  struct iovec byte = {(char[]){0}, 1};
  struct msghdr message = {.msg_iov = &byte, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
  memcpy(CMSG_DATA(&control.header), fd, sizeof *fd);
  if ((*fd >= 0 ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC)) != 1)
    return false;
  memcpy(fd, CMSG_DATA(&control.header), sizeof *fd);
  return true;
}

void lookups_before_spawn(const struct job *job) {
  close_end(&listener);
  missed_size = 0;
  is_complete = false;
  own_folder = job->program->observed_folder;
  if (*own_folder && can_go_on_after_notice()) socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, handover);
}

/* In the child, just before it becomes the program. */
bool lookups_in_child(void) {
  if (handover[0] < 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return true;
  int fd = seccomp_report_lookups();
  return fd < 0 || pass_descriptor(handover[1], &fd);
}

void lookups_after_spawn(void) {
  if (handover[0] < 0) return;
  is_complete = pass_descriptor(handover[0], &listener);
  close_end(&handover[0]);
  close_end(&handover[1]);
}

int lookups_descriptor(void) { return listener; }

static const char *below(const char *folder, const char *path) {
  size_t size = strlen(folder);
  return strncmp(path, folder, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

static void note_if_missing(const char *path) {
  const char *in_scratch = *path == '/' ? below(scratch_path(0), path) : path;
  if (!in_scratch && !strstr(path, own_folder)) return;
  const char *name = in_scratch ? in_scratch : path;
  size_t size = strlen(name);
  if (size == 0 || size >= sizeof missed - missed_size || strchr(name, '\n') || !scratch_lacks(name)) return;
  memcpy(missed + missed_size, name, size);
  missed_size += size;
  missed[missed_size++] = '\n';
}

static void inspect(const struct notice *notice) {
  bool has_folder = seccomp_path_argument(notice->number) == 1;
  char memory[32], path[1024] = {0};
  snprintf(memory, sizeof memory, "/proc/%u/mem", notice->pid);
  int fd = open(memory, O_RDONLY | O_CLOEXEC);
  if (fd < 0 || pread(fd, path, sizeof path - 1, (off_t)notice->args[has_folder]) <= 0) is_complete = false;
  else if (!has_folder || (int)notice->args[0] == AT_FDCWD || *path == '/') note_if_missing(path);
  close_end(&fd);
}

void lookups_serve(short events) {
  struct notice notice = {0};
  if (!(events & POLLIN)) close_end(&listener);
  if (listener < 0 || ioctl(listener, RECEIVE_NOTICE, &notice) != 0) return;
  inspect(&notice);
  ioctl(listener, SEND_REPLY, &(struct notice_reply){.id = notice.id, .flags = GO_ON});
}

#else
void lookups_before_spawn(const struct job *job) { (void)job; }
bool lookups_in_child(void) { return true; }
void lookups_after_spawn(void) {}
int lookups_descriptor(void) { return -1; }
void lookups_serve(short events) { (void)events; }
#endif
