/* Keeps one host process alive from case to case. Before each case its streams and scratch folder are reset
 * as for a cold run; then it gets a line of arguments on descriptor 3 and answers with an exit code on 4. */
#include "supervisor.h"

/* Starting the runtime is not the first case's doing. */
static const double START_LIMIT_MS = 20000;
enum { TRACE_AT = 5, MOST_TRACE_BYTES = 1 << 20 };

static struct bytes trace;
static pid_t host;
static int commands = -1, replies = -1;
static struct program host_limits;

static void forget_host(void) {
  close(commands);
  close(replies);
  host = 0;
}

void warm_end(void) {
  if (!host) return;
  tree_destroy();
  forget_host();
}

/* Waits until `fd` is readable; false if the host ended first. */
static bool await(struct job *job, int fd) {
  struct pollfd ready = {fd, POLLIN, 0};
  while (job->running && !(ready.revents & POLLIN && !job->stop)) {
    watch_wait(job, 1, &ready, 1);
    if (fd == STDIN_FILENO && ready.revents) return true;
    if (ready.revents && !(ready.revents & POLLIN)) ready.fd = -1;
  }
  if (!job->running) forget_host();
  return job->running;
}

/* A reply is an exit code and then, from a host that traces the program, a 32-bit length and the trace. */
static bool await_reply(struct job *job) {
  static char reply[TRACE_AT + MOST_TRACE_BYTES];
  uint32_t length = 0;
  for (size_t size = 0; size != 1 && size < TRACE_AT + (size_t)length;) {
    ssize_t got = await(job, replies) ? read(replies, reply + size, sizeof reply - size) : 0;
    if (got <= 0) watch_stop(job, 1, 0, STOP_PEER);
    else if ((size += (size_t)got) >= TRACE_AT) memcpy(&length, reply + 1, sizeof length);
    if (!job->running) return false;
  }
  job->exit_code = (unsigned char)reply[0];
  trace = (struct bytes){reply + TRACE_AT, length};
  return true;
}

static bool start_host(struct job *job) {
  const struct program *program = job->program;
  struct program starting = *program;
  starting.cpu_ms = starting.idle_ms = START_LIMIT_MS;
  int fds[5], command_pipe[2], reply_pipe[2];
  streams_open(0, fds);
  streams_load(job);
  scratch_prepare(job);
  open_pipe(command_pipe, 1);
  open_pipe(reply_pipe, 0);
  fds[WARM_COMMAND_FD] = command_pipe[0];
  fds[WARM_REPLY_FD] = reply_pipe[1];
  job->program = &starting;
  spawn(job, fds, 5);
  close(command_pipe[0]);
  close(reply_pipe[1]);
  host = job->pid, commands = command_pipe[1], replies = reply_pipe[0];
  bool started = await_reply(job);
  job->program = program;
  return started;
}

/* Returns the host's trace of the run, if it keeps one. */
struct bytes run_warm(struct job *job) {
  host_limits = *job->program;
  if (host || start_host(job)) {
    streams_load(job);
    scratch_prepare(job);
    char line[4096];
    size_t size = 0;
    for (size_t i = 0; i < job->args.count && size < sizeof line; i++)
      size += (size_t)snprintf(line + size, sizeof line - size, "%s\t", job->args.items[i]);
    if (size >= sizeof line) errno = E2BIG, fail("cannot pass", "the arguments");
    line[size++] = '\n';

    job->pid = host;
    job->sampled_cpu_ms = job->idle_ms = 0;
    watch_start(job);
    if (write(commands, line, size) < 0) watch_stop(job, 1, 0, STOP_PEER);
    if (await_reply(job)) job->wall_ms = now_ms() - job->started_ms;
  }
  /* A host that ends with code 0 has still not vouched for this case. */
  if (!host && !job->stop && !job->signal && job->exit_code == 0) job->stop = STOP_PEER;
  return host ? trace : (struct bytes){"", 0};
}

/* Between requests a host may wait for ever, but stays under its other limits. */
void warm_idle(void) {
  if (!host) return;
  struct program limits = host_limits;
  limits.idle_ms = 1e18;
  await(&(struct job){.program = &limits, .pid = host, .running = true}, STDIN_FILENO);
}
