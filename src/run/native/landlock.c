/* Landlock opens a program's readable paths and its scratch folder, and closes the rest of the file tree.
 * The kernel's definitions are spelled out because installed headers are often older than the kernel. */
#include "supervisor.h"

#ifdef __linux__
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, PATH_BENEATH = 1 };
enum { EXECUTE = 1, WRITE_FILE = 2, READ_FILE = 4, READ_DIR = 8, MAKE_CHAR = 1 << 6, MAKE_BLOCK = 1 << 11 };
enum { TRUNCATE = 1 << 14, SCOPE_SOCKETS_AND_SIGNALS = 3 };

struct ruleset_attributes { uint64_t files, network, scoped; };
struct __attribute__((packed)) path_rule { uint64_t allowed; int32_t fd; };

int landlock_abi(void) {
  long abi = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
  return abi > 0 ? (int)abi : 0;
}

/* Version 2 added moving between folders, version 3 truncating. */
static uint64_t handled_rights(void) {
  int abi = confinement.landlock_abi;
  return (1u << (abi >= 3 ? 15 : abi == 2 ? 14 : 13)) - 1;
}

static void allow(int ruleset, const char *path, uint64_t rights) {
  struct stat status;
  int fd = open(path, O_PATH | O_CLOEXEC);
  if (fd < 0) return;
  if (fstat(fd, &status) == 0 && !S_ISDIR(status.st_mode)) rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
  struct path_rule rule = {rights & handled_rights(), fd};
  if (syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) != 0) fail("cannot open to the program", path);
  close(fd);
}

static int build(const struct job *job) {
  struct ruleset_attributes attributes = {handled_rights(), 0, SCOPE_SOCKETS_AND_SIGNALS};
  size_t size = confinement.landlock_abi >= 6 ? sizeof attributes : sizeof attributes.files;
  int ruleset = (int)syscall(CREATE_RULESET, &attributes, size, 0);
  if (ruleset < 0) fail("cannot create", "a Landlock ruleset");
  for (size_t i = 0; i < job->program->readable.count; i++)
    allow(ruleset, job->program->readable.items[i], EXECUTE | READ_FILE | READ_DIR);
  allow(ruleset, "/dev/null", READ_FILE | WRITE_FILE | TRUNCATE);
  allow(ruleset, scratch_path(job->slot), ~(uint64_t)(MAKE_CHAR | MAKE_BLOCK));
  return ruleset;
}

/* One ruleset serves a whole request. It is not kept longer, since it holds folders and not their names. */
int landlock_ruleset_for(const struct job *job) {
  static struct { int fd; unsigned long request; } cached[2];
  if (cached[job->slot].request != wire_request_number()) {
    if (cached[job->slot].request) close(cached[job->slot].fd);
    cached[job->slot].fd = build(job);
    cached[job->slot].request = wire_request_number();
  }
  return cached[job->slot].fd;
}

bool landlock_enter(int ruleset) { return syscall(RESTRICT_SELF, ruleset, 0) == 0; }

#else
int landlock_abi(void) { return 0; }
int landlock_ruleset_for(const struct job *job) { return (void)job, -1; }
bool landlock_enter(int ruleset) { return (void)ruleset, false; }
#endif
