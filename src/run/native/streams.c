/* A program's standard streams, and the report of a finished job.
 * The streams are nameless files: `/dev/stdin` opens as it does on an online judge, no path gives the test data
 * away, and a full disk cannot fail a program's writes. */
#include "supervisor.h"
#include <sys/mman.h>

enum { INLINE_BYTES = 32 << 10, HEAD_BYTES = 16 << 10, TAIL_BYTES = 48 << 10, TRIM_BYTES = 1 << 20 };

static struct streams {
  int file[3], handed[3];
  /* The start and the latest end of stderr: a compiler's first message matters, and a crash's last. */
  char log[HEAD_BYTES + TAIL_BYTES];
  size_t log_size;
} slots[2];

static int nameless_file(void) {
#ifdef __linux__
  int fd = memfd_create("stream", MFD_CLOEXEC);
#else
  char path[PATH_MAX + 16];
  snprintf(path, sizeof path, "%s.XXXXXX", scratch_path(0));
  int fd = mkstemp(path);
  unlink(path);
  fcntl(fd, F_SETFD, FD_CLOEXEC);
#endif
  if (fd < 0) fail("cannot create", "a stream");
  return fd;
}

void streams_init(void) {
  for (int slot = 0; slot < 2; slot++)
    for (int i = 0; i < 3; i++) slots[slot].file[i] = nameless_file(), slots[slot].handed[i] = -1;
}

/* Each process gets its own view of the files, so no flag, lock or mode that it sets reaches the next. */
void streams_open(int slot, int fds[3]) {
  struct streams *streams = &slots[slot];
  for (int i = 0; i < 3; i++) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", streams->file[i]);
    fchmod(streams->file[i], 0600);
    if (streams->handed[i] >= 0) close(streams->handed[i]);
    fds[i] = streams->handed[i] = open(path, O_CLOEXEC | (i == 0 ? O_RDONLY : O_WRONLY | O_APPEND));
    if (fds[i] < 0) fail("cannot open", path);
  }
}

static double size_of(int fd) {
  struct stat status;
  return fstat(fd, &status) == 0 ? (double)status.st_size : 0;
}

static void clear(int fd) {
  if (ftruncate(fd, 0) != 0 || lseek(fd, 0, SEEK_SET) != 0) fail("cannot clear", "a stream");
}

void streams_load(const struct job *job) {
  struct streams *streams = &slots[job->slot];
  for (int i = 0; i < 3; i++) clear(streams->file[i]);
  streams->log_size = 0;
  write_content(streams->file[0], &job->input);
  lseek(streams->handed[0], 0, SEEK_SET);
}

static void append_log(struct streams *streams, size_t from, size_t size) {
  ssize_t got = size > 0 ? pread(streams->file[2], streams->log + streams->log_size, size, (off_t)from) : 0;
  if (got > 0) streams->log_size += (size_t)got;
}

static void take_log(struct streams *streams) {
  size_t size = (size_t)size_of(streams->file[2]), from = 0;
  if (streams->log_size == 0) append_log(streams, 0, from = size < HEAD_BYTES ? size : HEAD_BYTES);
  if (size - from > TAIL_BYTES) from = size - TAIL_BYTES;
  size_t wanted = streams->log_size + size - from;
  if (wanted > sizeof streams->log) {
    size_t excess = wanted - sizeof streams->log;
    streams->log_size -= excess;
    memmove(streams->log + HEAD_BYTES, streams->log + HEAD_BYTES + excess, streams->log_size - HEAD_BYTES);
  }
  append_log(streams, from, size - from);
}

/* Debug output is cut down as it grows, so that it costs time and nothing else. */
void streams_sample(struct job *job) {
  struct streams *streams = &slots[job->slot];
  double size = size_of(streams->file[1]);
  if (size > job->output_size) job->output_size = size;
  if (size_of(streams->file[2]) < TRIM_BYTES) return;
  take_log(streams);
  clear(streams->file[2]);
}

static void put_output(const struct job *job, int output, double size) {
  static char buffer[INLINE_BYTES];
  bool spilled = size > INLINE_BYTES && size <= job->program->output_bytes;
  if (spilled) {
    int file = host_open(job->spill_path, O_WRONLY | O_CREAT | O_TRUNC);
    if (file < 0) fail("cannot write", job->spill_path);
    lseek(output, 0, SEEK_SET);
    copy_all(output, file, job->spill_path);
    if (close(file) != 0) fail("cannot write", job->spill_path);
  }
  ssize_t got = spilled ? 0 : pread(output, buffer, sizeof buffer, 0);
  if (got < 0) fail("cannot read", "the output");
  wire_put_number(spilled);
  wire_put_bytes(buffer, (size_t)got);
  if (size > INLINE_BYTES) clear(output);
}

void streams_report(struct job *job, struct bytes transcript) {
  struct streams *streams = &slots[job->slot];
  scratch_collect(job, size_of(streams->file[1]) == 0 ? streams->file[1] : -1);
  double size = size_of(streams->file[1]);
  if (!job->stop && size > job->program->output_bytes) job->stop = STOP_OUTPUT;
  take_log(streams);

  wire_begin(FRAME_FACTS);
  double cpu_ms = job->reaped_cpu_ms > job->sampled_cpu_ms ? job->reaped_cpu_ms : job->sampled_cpu_ms;
  double facts[] = {job->exit_code, job->signal,   job->stop,         job->exec_errno,  cpu_ms,
                    job->wall_ms,   job->peak_kib, job->opened_input, job->used_output, job->first_to_end};
  for (size_t i = 0; i < COUNT(facts); i++) wire_put_number(facts[i]);
  put_output(job, streams->file[1], size);
  wire_put_bytes(streams->log, streams->log_size);
  wire_put_bytes(transcript.data, transcript.size);
  wire_end();
}
