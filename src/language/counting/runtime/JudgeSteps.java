import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.*;

/** Counts a JVM program's steps by site. Its rewritten classes call these methods: see ../jvm/probes.ts. */
public final class JudgeSteps extends Thread {
    /** Work is held in bytes, since the library moves about this many in the time of one step. */
    private static final int STEP = 64, COPY = 4, CHARACTER = 1, SITES = 1 << 15;
    private static final long[] WORK = new long[SITES];
    private static final long MOST_WORK = (Long.parseLong(System.getenv("JUDGE_MOST_STEPS")) + 1) * STEP;

    static {
        Runtime.getRuntime().addShutdownHook(new JudgeSteps());
    }

    public static void step(int site) {
        add(site, STEP);
    }

    /** A new array, string or number, or one that is filled, copied or turned round. */
    public static void copy(Object value, int site) {
        add(site, size(value) * (value instanceof CharSequence ? CHARACTER : COPY));
    }

    public static void copy(int items, int site) {
        add(site, (long) items * COPY);
    }

    public static void visit(Object items, int site) {
        add(site, size(items) * STEP);
    }

    public static void sort(Object items, int site) {
        add(site, size(items) * (64 - Long.numberOfLeadingZeros(size(items))) * STEP);
    }

    /** `contains`, `indexOf` or `remove` by value. */
    public static void search(Object items, Object wanted, int site) {
        if (items instanceof CharSequence) {
            int found = items.toString().indexOf(wanted.toString());
            add(site, (found < 0 ? size(items) : found) * CHARACTER);
        } else if (items instanceof List) {
            int found = ((List<?>) items).indexOf(wanted);
            add(site, (found < 0 ? size(items) : found) * STEP);
        } else if (items instanceof Queue) {
            long visited = 0;
            for (Object item : (Queue<?>) items) {
                if (Objects.equals(item, wanted)) break;
                visited++;
            }
            add(site, visited * STEP);
        }
    }

    /** Reaching an index, which only a linked list has to walk to. */
    public static void reach(Object items, int index, int site) {
        if (items instanceof LinkedList) add(site, Math.min(index, size(items) - index) * STEP);
    }

    /** Inserting or removing at an index. */
    public static void shift(Object items, int index, int site) {
        if (items instanceof LinkedList) reach(items, index, site);
        else add(site, (size(items) - index) * (items instanceof CharSequence ? CHARACTER : COPY));
    }

    /** The program's own collections count as empty: their code is counted, and must not be run once more. */
    private static long size(Object value) {
        if (value == null) return 0;
        if (value.getClass().isArray()) return Array.getLength(value);
        if (value.getClass().getClassLoader() != null) return 0;
        if (value instanceof CharSequence) return ((CharSequence) value).length();
        if (value instanceof Collection) return ((Collection<?>) value).size();
        if (value instanceof Map) return ((Map<?, ?>) value).size();
        return value instanceof BigInteger ? ((BigInteger) value).bitLength() / 4 : 0;
    }

    private static void add(int site, long bytes) {
        if (bytes > 0 && (WORK[site] += bytes) > MOST_WORK) {
            report();
            Runtime.getRuntime().halt(0);
        }
    }

    @Override
    public void run() {
        report();
    }

    private static void report() {
        StringBuilder line = new StringBuilder("\njudge-steps");
        for (int site = 0; site < SITES; site++)
            if (WORK[site] >= STEP) line.append(' ').append(site).append('=').append(WORK[site] / STEP);
        try {
            new FileOutputStream(FileDescriptor.err).write(line.append('\n').toString().getBytes());
        } catch (IOException closed) {
            // With no counts, the judge goes by the time.
        }
    }
}
