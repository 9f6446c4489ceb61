/* The memory of a program of several processes. Forked processes share pages, so each counts its share. Asking the
 * kernel for shares walks every page table, so it is done when the limit may have been passed, and otherwise seldom. */
#include "supervisor.h"

/* A look that only improves the reported peak waits this many times as long as the last one took. */
static const double LOOK_INTERVAL = 50;
/* A compiler's driver adds less than this to the compiler. */
static const double WORTH_REPORTING = 1.1;

static struct share { double counted_kib, grown_kib, next_look_ms; } shares[2];

void memory_start(int slot) { shares[slot] = (struct share){0, 0, 0}; }

/* A page that is copied on a write shows as a fault, and a huge page as resident memory. */
void memory_note_growth(const struct process *now, const struct process *before) {
  double faulted_kib = (now->faults - before->faults) * (double)sysconf(_SC_PAGESIZE) / 1024;
  shares[now->slot].grown_kib += larger(0, larger(faulted_kib, now->resident_kib - before->resident_kib));
}

static double count_shares_kib(int slot, const struct process *all, size_t count) {
  static double share_kib[MAX_TREE];
  for (size_t i = 0; i < count; i++) share_kib[i] = all[i].slot == slot ? tree_proportional_kib(&all[i]) : 0;
  /* The share of a process that has ended meanwhile passed to the others, and must not count twice. */
  double total = 0;
  for (size_t i = 0; i < count; i++)
    if (share_kib[i] > 0) total += smaller(share_kib[i], tree_resident_kib(all[i].pid));
  return total;
}

/* `resident_kib` is the sum over the job's processes, which their shares cannot exceed. */
void memory_measure(struct job *job, double resident_kib, const struct process *all, size_t count) {
  struct share *share = &shares[job->slot];
  double limit_kib = job->program->memory_kib;
  if (resident_kib <= smaller(limit_kib, WORTH_REPORTING * job->peak_kib)) return;
  bool may_be_over = smaller(resident_kib, share->counted_kib + share->grown_kib) > limit_kib;
  if (!may_be_over && now_ms() < share->next_look_ms) return;

  double before_ms = own_cpu_ms(), total_kib = count_shares_kib(job->slot, all, count);
  /* Between vfork and exec, parent and child both show the whole, so a figure must hold for two looks. */
  job->peak_kib = larger(job->peak_kib, smaller(total_kib, share->counted_kib));
  *share = (struct share){total_kib, 0, now_ms() + LOOK_INTERVAL * (own_cpu_ms() - before_ms)};
}
