/* System calls that no solution needs. A refused call returns an error; it does not kill the program. */
#include "supervisor.h"

#if HAS_SECCOMP
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#ifdef __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif
#define REFUSE(error) (SECCOMP_RET_ERRNO | (error))

/* From 424 on, numbers are the same on every architecture, and may be newer than the installed headers. */
enum { PIDFD_SEND_SIGNAL = 424, CLOSE_RANGE = 436, OPENAT2 = 437, FACCESSAT2 = 439, PIDFD_OPEN = 434 };
enum { EPOLL_PWAIT2 = 441, LANDLOCK_FIRST = 444, SPECULATION_ALLOWED = 4, NEW_LISTENER = 8 };
#define NOTIFY 0x7fc00000u

static struct sock_filter code[512];
static unsigned short length;

static void emit(int operation, uint32_t value, int if_true, int if_false) {
  code[length++] = (struct sock_filter){(uint16_t)operation, (uint8_t)if_true, (uint8_t)if_false, value};
}

static void load(size_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0); }
static void load_argument(int index) { load(offsetof(struct seccomp_data, args) + 8 * (size_t)index); }
static void answer(uint32_t action) { emit(BPF_RET | BPF_K, action, 0, 0); }

static void on_calls(const int *numbers, size_t count, uint32_t action) {
  for (size_t i = 0; i < count; i++) emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)numbers[i], (int)(count - i), 0);
  emit(BPF_JMP | BPF_JA, 1, 0, 0);
  answer(action);
}

/* Decides call `number` by whether `test` holds between argument `index` and any of `values`. */
static void on_argument(int number, int index, int test, const int *values, size_t count, bool refuse_match) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)number, 0, (int)count + 3);
  load_argument(index);
  for (size_t i = 0; i < count; i++) emit(BPF_JMP | test | BPF_K, (uint32_t)values[i], (int)(count - i), 0);
  answer(refuse_match ? SECCOMP_RET_ALLOW : REFUSE(EPERM));
  answer(refuse_match ? REFUSE(EPERM) : SECCOMP_RET_ALLOW);
}

#define ALL(...) (const int[]){__VA_ARGS__}, COUNT(((const int[]){__VA_ARGS__}))
#define ONLY_WITH(number, index, ...) on_argument(number, index, BPF_JEQ, ALL(__VA_ARGS__), false)
#define NEVER_WITH(number, index, ...) on_argument(number, index, BPF_JEQ, ALL(__VA_ARGS__), true)

static int install_with(int flags) {
  answer(SECCOMP_RET_ALLOW);
  struct sock_fprog filter = {length, code};
  /* Without this flag older kernels slow the program down with speculation barriers. gVisor refuses it. */
  long result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SPECULATION_ALLOWED, &filter);
  return (int)(result < 0 && errno == EINVAL ? syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter) : result);
}

static bool install(void) { return install_with(0) == 0; }

/* The supervisor puts this filter on itself, once, and every program inherits it. */
bool seccomp_install_shared(void) {
  length = 0;
  load(offsetof(struct seccomp_data, arch));
  emit(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0);
  answer(SECCOMP_RET_KILL_PROCESS);
  load(offsetof(struct seccomp_data, nr));

  /* Recent calls (io_uring, clone3, the new mount calls, and whatever comes next) are absent unless listed. */
  on_calls(ALL(PIDFD_SEND_SIGNAL, PIDFD_OPEN, CLOSE_RANGE, OPENAT2, FACCESSAT2, EPOLL_PWAIT2, LANDLOCK_FIRST,
               LANDLOCK_FIRST + 1, LANDLOCK_FIRST + 2), SECCOMP_RET_ALLOW);
  emit(BPF_JMP | BPF_JGE | BPF_K, PIDFD_SEND_SIGNAL, 0, 1);
  answer(REFUSE(ENOSYS));

  on_calls(ALL(SYS_socket, SYS_connect, SYS_bind), REFUSE(EACCES));
  /* These hold memory that no process is charged for, or keep state from one run to the next. */
  on_calls(ALL(SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl,
               SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key,
               SYS_request_key, SYS_keyctl), REFUSE(ENOSYS));
  on_calls(ALL(SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_perf_event_open, SYS_bpf,
               SYS_userfaultfd, SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot,
               SYS_open_by_handle_at, SYS_fanotify_init, SYS_inotify_add_watch, SYS_syslog, SYS_ioprio_set,
               SYS_migrate_pages, SYS_move_pages, SYS_sched_setattr, SYS_sched_setscheduler, SYS_sched_setparam,
               SYS_setpriority), REFUSE(EPERM));
  on_calls(ALL(SYS_fallocate), REFUSE(EOPNOTSUPP));

  on_argument(SYS_clone, 0, BPF_JSET, ALL(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET), true);
  /* A datagram socket could send to any named socket; a connected pair reaches only its twin. */
  on_argument(SYS_socketpair, 1, BPF_JEQ, ALL(SOCK_STREAM, SOCK_STREAM | SOCK_CLOEXEC, SOCK_SEQPACKET,
              SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, SOCK_SEQPACKET | SOCK_CLOEXEC), false);
  ONLY_WITH(SYS_prlimit64, 0, 0);
  ONLY_WITH(SYS_sched_setaffinity, 0, 0);
  return install();
}

/* With no read-only view of the file tree, each run also gets this filter, for what Landlock does not cover. */
bool seccomp_install_fallback(void) {
  length = 0;
  load(offsetof(struct seccomp_data, nr));
  /* Linkers set modes and times as a matter of course, so these succeed and change nothing. */
  on_calls(ALL(SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat), REFUSE(0));
#ifdef __x86_64__
  on_calls(ALL(SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat), REFUSE(0));
#endif
  on_calls(ALL(SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr),
           REFUSE(EPERM));
  /* FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR; then FIOSETOWN and SIOCSPGRP, which aim signals at a process. */
  NEVER_WITH(SYS_ioctl, 1, 0x40086602, 0x401c5820, 0x8901, 0x8902);
  if (confinement.namespaces || confinement.landlock_abi >= 6) return install();

  /* Nothing else keeps signals in, so only the program's first process and its group may be named. */
  pid_t self = getpid();
  ONLY_WITH(SYS_kill, 0, 0, self, -self);
  ONLY_WITH(SYS_tgkill, 0, self);
  ONLY_WITH(SYS_tkill, 0, self);
  NEVER_WITH(SYS_fcntl, 1, F_SETOWN, F_SETOWN_EX);
  on_calls(ALL(SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, PIDFD_SEND_SIGNAL, SYS_setpgid), REFUSE(EPERM));
  return install();
}

/* Calls that look a file up: where each has its path and its flags, and the flags that make it something else. */
static const struct lookup { int number, path_at, flags_at, unless; } LOOKUPS[] = {
    {SYS_openat, 1, 2, O_WRONLY | O_CREAT | O_DIRECTORY},
    {SYS_newfstatat, 1, 3, AT_EMPTY_PATH},
    {SYS_statx, 1, 2, AT_EMPTY_PATH},
    {SYS_faccessat, 1, 0, 0},
    {FACCESSAT2, 1, 0, 0},
#ifdef __x86_64__
    {SYS_open, 0, 1, O_WRONLY | O_CREAT | O_DIRECTORY},
    {SYS_stat, 0, 0, 0},
    {SYS_access, 0, 0, 0},
#endif
};

/* Returns the descriptor on which the caller's lookups are reported from now on, or -1. */
int seccomp_report_lookups(void) {
  length = 0;
  load(offsetof(struct seccomp_data, nr));
  for (const struct lookup *call = LOOKUPS; call < LOOKUPS + COUNT(LOOKUPS); call++) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call->number, 0, 4);
    load_argument(call->flags_at);
    emit(BPF_JMP | BPF_JSET | BPF_K, (uint32_t)call->unless, 0, 1);
    answer(SECCOMP_RET_ALLOW);
    answer(NOTIFY);
  }
  return install_with(NEW_LISTENER);
}

int seccomp_path_argument(int number) {
  for (const struct lookup *call = LOOKUPS; call < LOOKUPS + COUNT(LOOKUPS); call++)
    if (call->number == number) return call->path_at;
  return 0;
}

#else
bool seccomp_install_shared(void) { return false; }
bool seccomp_install_fallback(void) { return false; }
#endif
