/* usage: supervisor FOLDER [confine] [namespaces] [landlock] [seccomp] [shm]
 *
 * Two processes: a server, which takes requests on stdin and runs programs, and its parent, a keeper.
 * Whichever of them or the judge dies, one is left to end every program and to remove FOLDER. */
#include "supervisor.h"
#ifdef __linux__
#include <sys/prctl.h>
#endif

struct confinement confinement;

static bool has_option(char **argv, const char *option) {
  for (argv += 2; *argv; argv++)
    if (strcmp(*argv, option) == 0) return true;
  return false;
}

static void adopt_orphans(void) {
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

/* Runs cases until one misbehaves or the time slice is used up; the judge sends the rest again. */
static void serve_batch(enum mode mode) {
  double deadline_ms = now_ms() + wire_number();
  struct program program;
  wire_program(&program);
  for (int left = (int)wire_number(); left > 0; left--) {
    struct job job;
    wire_job(&job, &program, 0);
    struct bytes notes = {"", 0};
    if (mode == MODE_WARM) {
      notes = run_warm(&job);
    } else {
      int fds[3];
      streams_open(0, fds);
      streams_load(&job);
      scratch_prepare(&job);
      spawn(&job, fds, 3);
      while (job.running) watch_wait(&job, 1, NULL, 0);
    }
    streams_collect(&job);
    streams_report(&job, notes);
    if (job.stop || job.signal || now_ms() > deadline_ms) break;
  }
}

static void serve_interactive(void) {
  int accept_code = (int)wire_number();
  bool patient = wire_number() != 0;
  struct program programs[2];
  struct job jobs[2];
  for (int slot = 0; slot < 2; slot++) {
    wire_program(&programs[slot]);
    wire_job(&jobs[slot], &programs[slot], slot);
  }
  run_interactive(jobs, accept_code, patient);
}

static void serve_live(void) {
  bool is_fed = wire_number() != 0;
  struct program program;
  struct job job;
  wire_program(&program);
  wire_job(&job, &program, 0);
  run_live(&job, is_fed);
}

static void confine_self(char **argv) {
#ifdef __linux__
  /* A process that is not dumpable cannot be inspected through /proc by its children. */
  prctl(PR_SET_DUMPABLE, 0);
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return;
#endif
  if (confinement.namespaces && has_option(argv, "shm")) namespaces_share_memory(scratch_path(0));
  if (has_option(argv, "landlock")) confinement.landlock_abi = landlock_abi();
  if (has_option(argv, "seccomp")) confinement.seccomp = seccomp_install_shared();
}

static _Noreturn void serve(char **argv) {
  adopt_orphans();
  if (confinement.namespaces && !namespaces_mount(argv[1])) fail("cannot set up namespaces in", argv[1]);
  scratch_init(argv[1]);
  streams_init();
  watch_init();
  if (confinement.wanted) confine_self(argv);

  wire_begin(FRAME_READY);
  wire_put_number(confinement.namespaces);
  wire_put_number(confinement.read_only);
  wire_put_number(confinement.landlock_abi);
  wire_put_number(confinement.seccomp);
  wire_put_number(tree_init());
  wire_end();

  while (fflush(stdout) == 0 && (warm_idle(), wire_read_request())) {
    enum mode mode = (enum mode)wire_number();
    if (mode == MODE_INPUT) continue; /* for a live run that has ended */
    if (mode != MODE_WARM) warm_end();
    if (mode == MODE_INTERACTIVE) serve_interactive();
    else if (mode == MODE_LIVE) serve_live();
    else serve_batch(mode);
    wire_begin(FRAME_END);
    wire_end();
  }
  leave();
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  umask(022);
  if (mkdir(argv[1], 0700) != 0) fail("cannot create", argv[1]);
  host_remember_root();
  confinement.wanted = has_option(argv, "confine");
  confinement.namespaces = confinement.wanted && has_option(argv, "namespaces") && namespaces_enter(argv[1]);
  adopt_orphans();
  tree_init();

  pid_t server = fork();
  if (server < 0) fail("cannot start", "the supervisor");
  if (server == 0) {
#ifdef __linux__
    /* The death of a namespace's first process ends all others. Elsewhere the server must stay to do that. */
    if (confinement.namespaces) prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    serve(argv);
  }
  while (waitpid(server, NULL, 0) < 0 && errno == EINTR) {}
  tree_destroy();
  int folder = host_open(argv[1], O_RDONLY | O_DIRECTORY);
  if (folder >= 0) empty_directory(folder);
  rmdir(argv[1]);
  return 0;
}
