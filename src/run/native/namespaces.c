/* Private process, mount and IPC namespaces, entered once per supervisor so that a run pays nothing for them. */
#include "supervisor.h"

#ifdef __linux__
#include <sched.h>
#include <sys/mount.h>
#include <sys/syscall.h>

enum { SYSCALL_MOUNT_SETATTR = 442, RECURSIVE = 0x8000, READ_ONLY = 1 };

static bool write_proc(const char *path, const char *text) {
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  bool written = fd >= 0 && write(fd, text, strlen(text)) > 0;
  if (fd >= 0) close(fd);
  return written;
}

/* Root needs no user namespace, and in one would lose sight of other users' files. */
static bool unshare_processes(void) {
  char users[64], groups[64];
  snprintf(users, sizeof users, "%u %u 1", geteuid(), geteuid());
  snprintf(groups, sizeof groups, "%u %u 1", getegid(), getegid());
  if (unshare(CLONE_NEWPID) == 0) return true;
  return unshare(CLONE_NEWUSER | CLONE_NEWPID) == 0 && write_proc("/proc/self/setgroups", "deny") &&
         write_proc("/proc/self/uid_map", users) && write_proc("/proc/self/gid_map", groups);
}

/* Called by the first process of the new PID namespace. No mount made here is seen outside it. */
bool namespaces_mount(const char *root) {
  if (unshare(CLONE_NEWNS | CLONE_NEWIPC) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0) return false;
  uint64_t attributes[4] = {READ_ONLY, 0, 0, 0};
  confinement.read_only = syscall(SYSCALL_MOUNT_SETATTR, AT_FDCWD, "/", RECURSIVE, attributes, sizeof attributes) == 0;
  return mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC | MS_RDONLY, NULL) == 0 &&
         mount("scratch", root, "tmpfs", MS_NOSUID | MS_NODEV, "size=2g,nr_inodes=20000") == 0;
}

static bool succeeded(pid_t child) {
  int status;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* Systems refuse namespaces at different steps and no step can be undone, so a child tries them all first. */
bool namespaces_enter(const char *root) {
  pid_t trial = fork();
  if (trial == 0) {
    if (!unshare_processes()) _exit(1);
    pid_t first = fork();
    if (first == 0) _exit(namespaces_mount(root) ? 0 : 1);
    _exit(succeeded(first) ? 0 : 1);
  }
  return succeeded(trial) && unshare_processes();
}

/* POSIX semaphores, which Python's multiprocessing needs, live in /dev/shm. */
void namespaces_share_memory(const char *scratch) { mount(scratch, "/dev/shm", NULL, MS_BIND, NULL); }

#else
bool namespaces_enter(const char *root) { return (void)root, false; }
bool namespaces_mount(const char *root) { return (void)root, false; }
void namespaces_share_memory(const char *scratch) { (void)scratch; }
#endif
