/* Copying, measuring and removing files. A program made these folders, so no link in them is followed. */
#include "supervisor.h"
#include <dirent.h>
#include <fnmatch.h>

enum { MAX_DEPTH = 32 };
static const int DIRECTORY_FLAGS = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

/* The file tree as the judge sees it: in our own mount namespace it is read-only. */
static int host_root = -1;

void host_remember_root(void) { host_root = open("/", DIRECTORY_FLAGS); }

int host_open(const char *path, int flags) { return openat(host_root, path + 1, flags | O_CLOEXEC, 0644); }

static void write_all(int to, const char *data, size_t size, const char *subject) {
  for (size_t done = 0; done < size;) {
    ssize_t put = write(to, data + done, size - done);
    if (put < 0 && errno != EINTR) fail("cannot write", subject);
    if (put > 0) done += (size_t)put;
  }
}

double copy_all(int from, int to, const char *subject) {
  static char buffer[64 << 10];
  double total = 0;
  for (ssize_t got; (got = read(from, buffer, sizeof buffer)) != 0; total += (double)got) {
    if (got < 0) fail("cannot read", subject);
    write_all(to, buffer, (size_t)got, subject);
  }
  return total;
}

double write_content(int to, const struct content *content) {
  if (!content->is_path) {
    write_all(to, content->bytes.data, content->bytes.size, "an input");
    return (double)content->bytes.size;
  }
  int from = host_open(content->bytes.data, O_RDONLY);
  if (from < 0) fail("cannot read", content->bytes.data);
  double size = copy_all(from, to, content->bytes.data);
  close(from);
  return size;
}

static DIR *list(int directory) {
  int fd = openat(directory, ".", DIRECTORY_FLAGS);
  return fd < 0 ? NULL : fdopendir(fd);
}

static const char *next_name(DIR *listing) {
  for (struct dirent *entry; listing && (entry = readdir(listing));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  if (listing) closedir(listing);
  return NULL;
}

/* An entry whose name fits a shell pattern in any letter case, or NULL. It is valid until the next call. */
const char *find_name(int directory, const char *pattern) {
  static char found[NAME_MAX + 1];
  *found = 0;
  DIR *listing = list(directory);
  for (const char *name; (name = next_name(listing));)
    if (fnmatch(pattern, name, FNM_CASEFOLD) == 0 && (!*found || strcmp(name, found) < 0)) strcpy(found, name);
  return *found ? found : NULL;
}

/* Folders nested too deep to recurse into are moved up to `top`; returns whether any was. */
static bool remove_entries(int directory, int top, int depth) {
  static unsigned moved_count;
  bool moved = false;
  DIR *listing = list(directory);
  for (const char *name; (name = next_name(listing));) {
    if (unlinkat(directory, name, 0) == 0) continue;
    fchmodat(directory, name, 0700, 0);
    if (depth == MAX_DEPTH) {
      char new_name[32];
      do snprintf(new_name, sizeof new_name, "deep-%u", moved_count++);
      while (faccessat(top, new_name, F_OK, 0) == 0);
      moved |= renameat(directory, name, top, new_name) == 0;
      continue;
    }
    int inner = openat(directory, name, DIRECTORY_FLAGS);
    if (inner >= 0) moved |= remove_entries(inner, top, depth + 1), close(inner);
    unlinkat(directory, name, AT_REMOVEDIR);
  }
  return moved;
}

void empty_directory(int directory) {
  fchmod(directory, 0700);
  while (remove_entries(directory, directory, 0)) {}
}

double directory_kib(int directory, int depth) {
  double total = 0;
  DIR *listing = list(directory);
  for (const char *name; (name = next_name(listing));) {
    struct stat status;
    if (fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    total += 4 + (double)status.st_size / 1024;
    int inner = S_ISDIR(status.st_mode) && depth < MAX_DEPTH ? openat(directory, name, DIRECTORY_FLAGS) : -1;
    if (inner >= 0) total += directory_kib(inner, depth + 1), close(inner);
  }
  return total;
}

void copy_directory(int from, int to, int depth) {
  DIR *listing = list(from);
  for (const char *name; (name = next_name(listing));) {
    int source = openat(from, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (source < 0) continue;
    if (fstat(source, &status) != 0) fail("cannot read", name);
    bool is_directory = S_ISDIR(status.st_mode) && depth < MAX_DEPTH;
    if (is_directory || S_ISREG(status.st_mode)) {
      if (is_directory) mkdirat(to, name, 0755);
      int target = openat(to, name, is_directory ? DIRECTORY_FLAGS : O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0755);
      if (target < 0) fail("cannot write", name);
      if (is_directory) copy_directory(source, target, depth + 1);
      else copy_all(source, target, name);
      if (close(target) != 0) fail("cannot write", name);
    }
    close(source);
  }
}
