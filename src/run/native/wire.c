/* Messages to and from the judge. Each is a 32-bit length and then fields in a fixed order:
 * a number is a double; a byte string is its length as a number, the bytes, and a zero. */
#include "supervisor.h"

static struct bytes request, reply;
static size_t cursor, reply_capacity;
static unsigned long request_number;

/* What was allocated for the current request, freed when the next one arrives. */
struct allocation { struct allocation *next; };
static struct allocation *allocations;

void *wire_allocate(size_t size) {
  struct allocation *block = calloc(1, sizeof *block + size);
  if (!block) fail("out of memory for", "a request");
  block->next = allocations;
  allocations = block;
  return block + 1;
}

static bool read_exactly(void *into, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t got = read(STDIN_FILENO, (char *)into + done, size - done);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    if (got > 0) done += (size_t)got;
  }
  return true;
}

bool wire_read_request(void) {
  while (allocations) {
    struct allocation *next = allocations->next;
    free(allocations);
    allocations = next;
  }
  uint32_t size;
  if (!read_exactly(&size, sizeof size)) return false;
  request = (struct bytes){wire_allocate(size), size};
  cursor = 0;
  request_number++;
  return read_exactly(request.data, size);
}

/* The next piece of a live run's input. An empty one is its end. */
size_t wire_read_input(char *into, size_t most) {
  uint32_t size;
  double mode, length;
  char zero;
  if (!read_exactly(&size, sizeof size) || !read_exactly(&mode, sizeof mode) || !read_exactly(&length, sizeof length)) leave();
  if (mode != MODE_INPUT || length > (double)most) errno = EPROTO, fail("cannot read", "the input");
  if (!read_exactly(into, (size_t)length) || !read_exactly(&zero, 1)) leave();
  return (size_t)length;
}

unsigned long wire_request_number(void) { return request_number; }

static char *take(size_t size) {
  if (size > request.size - cursor) errno = EPROTO, fail("cannot read", "a request");
  cursor += size;
  return request.data + cursor - size;
}

double wire_number(void) {
  double value;
  memcpy(&value, take(sizeof value), sizeof value);
  return value;
}

static struct bytes take_bytes(void) {
  size_t size = (size_t)wire_number();
  return (struct bytes){take(size + 1), size};
}

static struct list take_list(void) {
  struct list list = {.count = (size_t)wire_number()};
  list.items = wire_allocate(list.count * sizeof *list.items);
  for (size_t i = 0; i < list.count; i++) list.items[i] = take_bytes().data;
  return list;
}

static struct content take_content(void) {
  bool is_path = wire_number() != 0;
  return (struct content){is_path, take_bytes()};
}

void wire_program(struct program *p) {
  struct list *lists[] = {&p->argv, &p->env, &p->readable, &p->input_aliases, &p->output_aliases, &p->output_patterns};
  double *limits[] = {&p->cpu_ms,       &p->idle_ms,     &p->memory_kib, &p->stack_kib,
                      &p->output_bytes, &p->scratch_kib, &p->processes};
  for (size_t i = 0; i < COUNT(lists); i++) *lists[i] = take_list();
  p->observed_folder = take_bytes().data;
  for (size_t i = 0; i < COUNT(limits); i++) *limits[i] = wire_number();
}

void wire_job(struct job *job, const struct program *program, int slot) {
  *job = (struct job){.slot = slot, .program = program};
  job->args = take_list();
  job->input = take_content();
  job->file_count = (size_t)wire_number();
  job->files = wire_allocate(job->file_count * sizeof *job->files);
  for (size_t i = 0; i < job->file_count; i++) {
    job->files[i].name = take_bytes().data;
    job->files[i].content = take_content();
  }
  job->spill_path = take_bytes().data;
  job->keep_path = take_bytes().data;
}

static void put(const void *data, size_t size) {
  if (reply.size + size > reply_capacity) {
    reply_capacity = 2 * (reply.size + size);
    reply.data = realloc(reply.data, reply_capacity);
    if (!reply.data) _exit(1);
  }
  memcpy(reply.data + reply.size, data, size);
  reply.size += size;
}

void wire_begin(enum frame frame) {
  reply.size = 0;
  wire_put_number(frame);
}

void wire_put_number(double value) { put(&value, sizeof value); }

void wire_put_bytes(const void *data, size_t size) {
  wire_put_number((double)size);
  put(data, size);
  put("", 1);
}

/* Replies gather in a buffer, so that a batch of short runs wakes the judge once. */
void wire_end(void) {
  static char buffer[32 << 10];
  static bool buffered;
  if (!buffered) buffered = setvbuf(stdout, buffer, _IOFBF, sizeof buffer) == 0;
  uint32_t size = (uint32_t)reply.size;
  fwrite(&size, sizeof size, 1, stdout);
  fwrite(reply.data, 1, reply.size, stdout);
}

/* The supervisor's own errors have a frame of their own, so none can pass for a program's behaviour. */
void fail(const char *what, const char *subject) {
  char message[PATH_MAX + 256];
  snprintf(message, sizeof message, "%s %s: %s", what, subject, strerror(errno));
  wire_begin(FRAME_ERROR);
  wire_put_bytes(message, strlen(message));
  wire_end();
  fflush(stdout);
  _exit(1);
}
