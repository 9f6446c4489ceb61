/* Waits for jobs, samples what their process trees use, and stops those that pass a limit. */
#include "supervisor.h"
#include <time.h>

/* A warm host only raises suspicions, and may have many threads to look at, so it is sampled less often. */
enum { COLD_TICK_MS = 10, WARM_TICK_MS = 40, LONGEST_TICK_MS = 50, MAX_THREADS = 1024 };
/* A tree that is slow to list is sampled less often, so that watching it takes this share of a processor. */
static const double WATCHING_SHARE = 0.025;
/* A longer gap between samples means that we were not running either, which is no fault of the program. */
static const double MAX_GAP_MS = LONGEST_TICK_MS + 10;
/* Killing a little late leaves no doubt that the measured time is over the limit. */
static const double CPU_GRACE_MS = 20;

static int child_ended[2];
static pid_t keeper;
static double last_sample_ms, shortest_tick_ms, tick_ms;
static struct process seen[MAX_TREE], previous[MAX_TREE];
static size_t previous_count;

static double read_clock_ms(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

double now_ms(void) { return read_clock_ms(CLOCK_MONOTONIC); }
double own_cpu_ms(void) { return read_clock_ms(CLOCK_THREAD_CPUTIME_ID); }

static void on_child_ended(int number) {
  int saved = errno;
  if (write(child_ended[1], &number, 1) < 0) errno = saved;
}

void watch_init(void) {
  keeper = getppid();
  open_pipe(child_ended, 0);
  fcntl(child_ended[1], F_SETFL, O_NONBLOCK);
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child_ended, .sa_flags = SA_RESTART | SA_NOCLDSTOP}, NULL);
}

void watch_start(struct job *job) {
  job->running = true;
  job->started_ms = now_ms();
  tick_ms = shortest_tick_ms = job->pid != 0 ? WARM_TICK_MS : COLD_TICK_MS;
  /* A warm host is one long process, so its samples go on from case to case. */
  if (job->pid != 0) return;
  last_sample_ms = job->started_ms;
  previous_count = 0;
  memory_start(job->slot);
}

static pid_t interactor_of(const struct job *jobs, size_t job_count) {
  return job_count > 1 && jobs[1].running ? jobs[1].pid : 0;
}

void watch_stop(struct job *jobs, size_t job_count, int slot, enum stop why) {
  if (!jobs[slot].running || jobs[slot].stop) return;
  jobs[slot].stop = why;
  kill(-jobs[slot].pid, SIGKILL);
  kill(jobs[slot].pid, SIGKILL);
  tree_kill(slot, interactor_of(jobs, job_count));
}

static void add_usage(struct job *job, const struct rusage *usage) {
  job->reaped_cpu_ms += (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1e3 +
                        (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1e3;
#ifdef __APPLE__
  job->peak_kib = larger(job->peak_kib, (double)usage->ru_maxrss / 1024);
#else
  job->peak_kib = larger(job->peak_kib, (double)usage->ru_maxrss);
#endif
}

/* A job ends with its first process. Whatever it left behind is killed, and its time still counts. */
static void reap(struct job *jobs, size_t job_count) {
  for (;;) {
    int status;
    struct rusage usage;
    pid_t pid = wait4(-1, &status, WNOHANG, &usage);
    if (pid < 0) return;
    if (pid == 0) {
      if (jobs[0].running || jobs[job_count - 1].running) return;
      tree_kill(0, 0);
      poll(NULL, 0, 1);
      continue;
    }
    struct job *job = &jobs[pid == interactor_of(jobs, job_count)];
    add_usage(job, &usage);
    if (pid != job->pid || !job->running) continue;
    job->running = false;
    job->wall_ms = now_ms() - job->started_ms;
    job->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    job->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (!confinement.namespaces) kill(-pid, SIGKILL); /* where orphans cannot be listed, the group is all there is */
  }
}

/* A new process has used nothing yet, but may start with the pages of its parent. */
static struct process at_last_sample(const struct process *process) {
  double largest_kib = 0;
  for (size_t i = 0; i < previous_count; i++) {
    if (previous[i].pid == process->pid) return previous[i];
    largest_kib = larger(largest_kib, previous[i].resident_kib);
  }
  return (struct process){.resident_kib = largest_kib};
}

static enum stop measure(struct job *job, size_t count) {
  double processes = 0, threads = 0, resident_kib = 0, largest_kib = 0;
  for (const struct process *process = seen; process < seen + count; process++) {
    if (process->slot != job->slot) continue;
    processes++;
    threads += process->threads;
    resident_kib += process->resident_kib;
    largest_kib = larger(largest_kib, process->resident_kib);
    /* Summing each process's growth also counts children that end without anyone waiting for them. */
    struct process before = at_last_sample(process);
    job->sampled_cpu_ms += larger(0, process->own_cpu_ms - before.own_cpu_ms);
    memory_note_growth(process, &before);
  }
  const struct program *limit = job->program;
  if (processes > limit->processes || threads > MAX_THREADS) return STOP_PROCESSES;

  job->peak_kib = larger(job->peak_kib, largest_kib);
  memory_measure(job, resident_kib, seen, count);
  streams_sample(job);

  if (job->peak_kib > limit->memory_kib) return STOP_MEMORY;
  if (job->output_size > limit->output_bytes) return STOP_OUTPUT;
  if (scratch_is_overfull(job)) return STOP_DISK;
  if (larger(job->sampled_cpu_ms, job->reaped_cpu_ms) > limit->cpu_ms + CPU_GRACE_MS) return STOP_CPU;
  return job->idle_ms > limit->idle_ms ? STOP_IDLE : STOP_NONE;
}

/* The wall limit counts only time in which no thread wanted a processor, so load never becomes a verdict.
 * Waiting for the disk counts a little, since a program can also stay in that state on purpose. */
static double idle_share(size_t count) {
  double share = 1;
  for (size_t i = 0; i < count; i++) {
    if (seen[i].state == 'R') return 0;
    if (seen[i].state == 'D') share = 0.1;
  }
  return share;
}

static bool sample(struct job *jobs, size_t job_count) {
  double before_ms = own_cpu_ms();
  size_t count = tree_list(seen, interactor_of(jobs, job_count));
  tick_ms = smaller(LONGEST_TICK_MS, larger(shortest_tick_ms, (own_cpu_ms() - before_ms) / WATCHING_SHARE));
  double now = now_ms(), share = jobs[0].awaits_input ? 0 : idle_share(count);
  jobs[jobs[0].running ? 0 : job_count - 1].idle_ms += share * smaller(now - last_sample_ms, MAX_GAP_MS);
  last_sample_ms = now;
  for (size_t slot = 0; slot < job_count; slot++) {
    if (!jobs[slot].running) {
      tree_kill((int)slot, interactor_of(jobs, job_count));
      continue;
    }
    enum stop why = measure(&jobs[slot], count);
    if (why) watch_stop(jobs, job_count, (int)slot, why);
  }
  memcpy(previous, seen, count * sizeof *seen);
  previous_count = count;
  return share == 1;
}

/* Returns when a process ends, one of `fds` is ready or a sample was taken: true if that sample found all idle. */
bool watch_wait(struct job *jobs, size_t job_count, struct pollfd *fds, size_t fd_count) {
  struct pollfd all[6] = {{child_ended[0], POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}, {lookups_descriptor(), POLLIN, 0}};
  for (size_t i = 0; i < fd_count; i++) {
    all[3 + i] = fds[i];
    /* The judge sends nothing during a run, so a readable stdin means that it has gone, unless it is waited for. */
    if (fds[i].fd == STDIN_FILENO) all[1].fd = -1;
  }
  int timeout_ms = (int)larger(0, last_sample_ms + tick_ms - now_ms() + 1);
  while (poll(all, 3 + fd_count, timeout_ms) < 0 && errno == EINTR) {}
  for (size_t i = 0; i < fd_count; i++) fds[i].revents = all[3 + i].revents;

  bool due = now_ms() - last_sample_ms >= tick_ms;
  if (all[1].revents || (due && getppid() != keeper)) leave();
  if (all[2].revents) lookups_serve(all[2].revents);
  char drained[64];
  if (all[0].revents && read(child_ended[0], drained, sizeof drained) > 0) reap(jobs, job_count);
  return due && (jobs[0].running || jobs[job_count - 1].running) && sample(jobs, job_count);
}
