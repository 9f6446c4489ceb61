/* Finds and kills this process's descendants. Orphans are handed to us, so none can leave the tree. */
#include "supervisor.h"

/* Fills `process` in, and adds its children to `found`, if that is given. */
static void describe(struct process *process, struct process *found, size_t *count);

static void add(struct process *found, size_t *count, pid_t pid, int slot) {
  if (*count < MAX_TREE) found[(*count)++] = (struct process){.pid = pid, .slot = slot, .state = 'S'};
}

/* Lists descendants; those below `interactor` get slot 1. */
size_t tree_list(struct process *found, pid_t interactor) {
  size_t count = 0;
  describe(&(struct process){.pid = getpid()}, found, &count);
  for (size_t i = 0; i < count; i++) {
    if (found[i].pid == interactor) found[i].slot = 1;
    describe(&found[i], found, &count);
  }
  return count;
}

double tree_resident_kib(pid_t pid) {
  struct process process = {.pid = pid};
  describe(&process, NULL, NULL);
  return process.resident_kib;
}

void tree_kill(int slot, pid_t interactor) {
  /* As the first process of our own PID namespace we can kill everything at once, which no fork outruns. */
  if (confinement.namespaces && getpid() == 1 && interactor == 0 && slot == 0) {
    kill(-1, SIGKILL);
    return;
  }
  static struct process found[MAX_TREE];
  size_t count = tree_list(found, interactor);
  for (size_t i = 0; i < count; i++)
    if (found[i].slot == slot) kill(found[i].pid, SIGKILL);
}

void tree_destroy(void) {
  for (pid_t pid; (pid = waitpid(-1, NULL, WNOHANG)) >= 0;) {
    if (pid > 0) continue;
    tree_kill(0, 0);
    poll(NULL, 0, 1);
  }
}

void leave(void) {
  tree_destroy();
  _exit(0);
}

#ifdef __linux__
#include <dirent.h>

/* A test names another, to be a kernel without CONFIG_PROC_CHILDREN. */
#ifndef CHILDREN_FILE
#define CHILDREN_FILE "children"
#endif

static bool is_own_proc, lists_children;
static char text[8192];

static bool read_proc(pid_t pid, const char *thread, const char *name) {
  char path[320];
  snprintf(path, sizeof path, "/proc/%d/%s%s/%s", pid, *thread ? "task/" : "", thread, name);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return false;
  ssize_t size = read(fd, text, sizeof text - 1);
  close(fd);
  text[size > 0 ? size : 0] = 0;
  return size > 0;
}

/* Field `number` of a stat line, counted as in proc(5). The name in field 2 may hold spaces and brackets. */
static const char *stat_field(int number) {
  const char *field = strrchr(text, ')');
  for (int at = 2; field && at < number; at++) field = strchr(field + 1, ' ');
  return field ? field + 1 : "0";
}

static double resident_kib(void) { return (double)atol(stat_field(24)) * (double)sysconf(_SC_PAGESIZE) / 1024; }

static void add_listed_children(const struct process *process, const char *thread, struct process *found, size_t *count) {
  if (!read_proc(process->pid, thread, CHILDREN_FILE)) return;
  for (char *next = text, *end; *next; next = end + 1) {
    pid_t child = (pid_t)strtol(next, &end, 10);
    if (*end != ' ') break; /* a number cut off by the buffer would be some other process */
    add(found, count, child, process->slot);
  }
}

/* `text` holds the thread's stat line. */
static void note_thread(struct process *process) {
  char state = *stat_field(3);
  if (process->state != 'R' && (state == 'R' || state == 'D')) process->state = state;
  /* Once its first thread has exited, a process shows its memory through the others only. */
  if (process->resident_kib == 0) process->resident_kib = resident_kib();
}

static void describe_threads(struct process *process, struct process *found, size_t *count) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task", process->pid);
  DIR *threads = opendir(path);
  if (!threads) return;
  for (struct dirent *thread; (thread = readdir(threads));) {
    if (thread->d_name[0] == '.') continue;
    if ((process->state != 'R' || process->resident_kib == 0) && read_proc(process->pid, thread->d_name, "stat"))
      note_thread(process);
    if (found && lists_children) add_listed_children(process, thread->d_name, found, count);
  }
  closedir(threads);
}

/* For kernels that do not list a process's children: the parent of every process that we can see. */
static struct kinship { pid_t child, parent; } *kinships;
static size_t kinship_count, kinship_capacity;

static void read_kinships(void) {
  kinship_count = 0;
  DIR *processes = opendir("/proc");
  if (!processes) return;
  for (struct dirent *entry; (entry = readdir(processes));) {
    pid_t pid = (pid_t)atol(entry->d_name);
    if (pid <= 0 || !read_proc(pid, "", "stat")) continue;
    if (kinship_count == kinship_capacity) kinship_capacity += 256, kinships = realloc(kinships, kinship_capacity * sizeof *kinships);
    if (!kinships) fail("out of memory for", "the list of processes");
    kinships[kinship_count++] = (struct kinship){pid, (pid_t)atol(stat_field(4))};
  }
  closedir(processes);
}

static void describe(struct process *process, struct process *found, size_t *count) {
  if (!is_own_proc || !read_proc(process->pid, "", "stat")) return;
  process->own_cpu_ms = (double)(atol(stat_field(14)) + atol(stat_field(15))) * 1e3 / (double)sysconf(_SC_CLK_TCK);
  process->faults = (double)(atol(stat_field(10)) + atol(stat_field(12)));
  process->threads = atoi(stat_field(20));
  note_thread(process);

  char only_thread[16];
  snprintf(only_thread, sizeof only_thread, "%d", process->pid);
  if (process->threads != 1) describe_threads(process, found, count);
  else if (found && lists_children) add_listed_children(process, only_thread, found, count);
  if (!found || lists_children) return;
  if (process->pid == getpid()) read_kinships();
  for (size_t i = 0; i < kinship_count; i++)
    if (kinships[i].parent == process->pid) add(found, count, kinships[i].child, process->slot);
}

/* Returns whether processes can be watched at all. /proc may be missing, or belong to another PID namespace. */
bool tree_init(void) {
  char path[64] = {0};
  is_own_proc = readlink("/proc/self", path, sizeof path - 1) > 0 && atol(path) == getpid();
  snprintf(path, sizeof path, "/proc/self/task/%d/" CHILDREN_FILE, getpid());
  lists_children = access(path, F_OK) == 0;
  return is_own_proc && tree_resident_kib(getpid()) > 0;
}

double tree_proportional_kib(const struct process *process) {
  const char *line = read_proc(process->pid, "", "smaps_rollup") ? strstr(text, "\nPss:") : NULL;
  return line ? (double)atol(line + 5) : process->resident_kib;
}

#else
#include <libproc.h>
#include <mach/mach_time.h>

static void describe(struct process *process, struct process *found, size_t *count) {
  struct proc_taskinfo task;
  if (proc_pidinfo(process->pid, PROC_PIDTASKINFO, 0, &task, sizeof task) != sizeof task) return;
  mach_timebase_info_data_t unit;
  mach_timebase_info(&unit);
  process->own_cpu_ms = (double)(task.pti_total_user + task.pti_total_system) * unit.numer / unit.denom / 1e6;
  process->resident_kib = (double)task.pti_resident_size / 1024;
  process->threads = task.pti_threadnum;
  if (task.pti_numrunning > 0) process->state = 'R';

  pid_t children[MAX_TREE];
  int child_count = found ? proc_listchildpids(process->pid, children, sizeof children) : 0;
  for (int i = 0; i < child_count; i++) add(found, count, children[i], process->slot);
}

bool tree_init(void) { return true; }
double tree_proportional_kib(const struct process *process) { return process->resident_kib; }
#endif
