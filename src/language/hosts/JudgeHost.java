import java.io.*;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

/**
 * Runs a JVM program once per case, so that no static state survives. Static fields are blanked, and the main class's
 * are set up anew. If another class has a static initialiser, each case gets a fresh loader, which is several times slower.
 */
public final class JudgeHost {
    /** The program's uses of FileDescriptor.in and .out come here, so that closing them harms no later case. */
    public static FileDescriptor in, out;

    private static final FileInputStream STDIN = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** The main class's static initialiser becomes a method of this name, as long as its own. */
    private static final String SET_UP = "judge$up";
    private static final Map<Field, Object> BLANK_FIELDS = new HashMap<>();
    /** The other classes that have been loaded since the last case began. */
    private static final Deque<Class<?>> NEWLY_LOADED = new java.util.concurrent.ConcurrentLinkedDeque<>();
    private static String folder, mainClass;
    private static Class<?> program;
    private static Method setUp;
    private static BufferedReader lines;
    private static boolean usesDescriptors, needsFreshLoader;
    private static volatile int status;
    private static volatile long printedAtExit;

    public static void main(String[] args) throws Exception {
        folder = args[0];
        mainClass = args[1];
        InputStream commands = new FileInputStream("/dev/fd/3");
        OutputStream replies = new FileOutputStream("/dev/fd/4");
        byte[] line = new byte[4096];
        for (replies.write(0); ; replies.write(status)) {
            int size = commands.read(line);
            if (size <= 0) Runtime.getRuntime().halt(0);
            String given = new String(line, 0, size - 1, StandardCharsets.UTF_8);
            run(given.isEmpty() ? new String[0] : given.split("\t"));
        }
    }

    private static void run(String[] args) throws Exception {
        status = 0;
        printedAtExit = -1;
        lines = null;
        System.setIn(new BufferedInputStream(STDIN) {
            @Override public void close() {}
        });
        System.setOut(new PrintStream(new BufferedOutputStream(STDOUT, 128) {
            @Override public void close() throws IOException { flush(); }
        }, true, "UTF-8"));
        if (usesDescriptors) openDescriptors();
        try {
            if (program == null || needsFreshLoader) load();
            while (!NEWLY_LOADED.isEmpty()) noteBlankFields(NEWLY_LOADED.pop());
            for (Map.Entry<Field, Object> blank : BLANK_FIELDS.entrySet()) blank.getKey().set(null, blank.getValue());
            if (setUp != null) setUp.invoke(null);
            start(args);
        } catch (InvocationTargetException | ExceptionInInitializerError | Exit failure) {
            if (printedAtExit < 0) status = 1;
        }
        awaitThreads();
        // Code that ran after System.exit, in a catch or a finally, would never have printed.
        if (printedAtExit >= 0) STDOUT.getChannel().truncate(printedAtExit);
        if (usesDescriptors) {
            new FileInputStream(in).close();
            new FileOutputStream(out).close();
        }
    }

    private static void load() throws Exception {
        NEWLY_LOADED.clear();
        program = new Loader().loadClass(mainClass);
        setUp = null;
        for (Method method : program.getDeclaredMethods()) if (method.getName().equals(SET_UP)) setUp = method;
        if (setUp != null) setUp.setAccessible(true);
        BLANK_FIELDS.clear();
        if (needsFreshLoader || program.isInterface()) return;
        for (Field field : program.getDeclaredFields()) {
            field.setAccessible(true);
            if (Modifier.isStatic(field.getModifiers())) BLANK_FIELDS.put(field, field.get(null));
        }
    }

    /** With no initialiser, a field starts as an array's elements do. */
    private static void noteBlankFields(Class<?> owner) {
        for (Field field : owner.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) || Modifier.isFinal(field.getModifiers())) continue;
            field.setAccessible(true);
            BLANK_FIELDS.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
        }
    }

    /** Since Java 25, main may lack its parameter, and may belong to an instance. */
    private static void start(String[] args) throws Exception {
        Method main = findMain(program, String[].class);
        if (main == null) main = findMain(program);
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    }

    private static Method findMain(Class<?> owner, Class<?>... parameters) {
        try {
            return owner == null ? null : owner.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException absent) {
            return findMain(owner.getSuperclass(), parameters);
        }
    }

    /** The program's calls of IO.readln come here, since IO would keep reading the first case's System.in. */
    public static String readln() throws IOException {
        if (lines == null) lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        return lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        return readln();
    }

    private static void openDescriptors() throws IOException {
        in = new FileInputStream("/dev/stdin").getFD();
        out = new FileOutputStream("/dev/stdout", true).getFD();
    }

    /** A thread that a real exit would have ended cannot be ended here, so the host leaves with it. */
    private static void awaitThreads() throws InterruptedException {
        while (Thread.activeCount() > 1) {
            Thread[] threads = new Thread[Thread.activeCount() + 8];
            Thread awaited = null;
            int others = 0;
            for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
                if (threads[i] == Thread.currentThread()) continue;
                others++;
                if (!threads[i].isDaemon()) awaited = threads[i];
            }
            if (awaited != null) awaited.join(20);
            if (others > 0 && (awaited == null || printedAtExit >= 0 && awaited.isAlive())) Runtime.getRuntime().halt(0);
        }
    }

    /** The program's calls of System.exit come here. */
    public static void exit(int code) throws IOException {
        if (printedAtExit < 0) {
            status = code;
            printedAtExit = STDOUT.getChannel().size();
        }
        throw new Exit();
    }

    private static final class Exit extends Error {
        Exit() { super(null, null, false, false); }
    }

    private static final class Loader extends ClassLoader {
        Loader() { super(JudgeHost.class.getClassLoader()); }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = bytesOf(name);
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            Class<?> defined = defineClass(name, bytes, 0, bytes.length);
            if (!needsFreshLoader && !name.equals(mainClass)) NEWLY_LOADED.push(defined);
            return defined;
        }
    }

    private static synchronized byte[] bytesOf(String name) throws ClassNotFoundException {
        if (CLASSES.containsKey(name)) return CLASSES.get(name);
        String path = folder + "/" + name.replace('.', '/') + ".class";
        try {
            CLASSES.put(name, new File(path).isFile() ? redirect(Files.readAllBytes(Paths.get(path)), name.equals(mainClass)) : null);
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
        return CLASSES.get(name);
    }

    /** Points a class's references to System.exit, IO.readln and FileDescriptor.in and .out at this class instead. */
    private static byte[] redirect(byte[] bytes, boolean isMain) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] starts = new int[count];
        for (int i = 1; i < count; i++) {
            starts[i] = end;
            int tag = bytes[end];
            if (tag == 5 || tag == 6) i++;
            end += tag == 1 ? 3 + file.getChar(end + 1) : constantSize(tag);
        }
        for (int start : starts) {
            if (start == 0 || bytes[start] != 9 && bytes[start] != 10) continue;
            String member = nameAt(file, starts, start + 1) + "." + nameAt(file, starts, start + 3);
            // A hook would never run here, so the host leaves and the case runs cold.
            if (member.equals("java/lang/Runtime.addShutdownHook")) Runtime.getRuntime().halt(0);
            boolean isDescriptor = member.equals("java/io/FileDescriptor.in") || member.equals("java/io/FileDescriptor.out");
            if (isDescriptor && !usesDescriptors) openDescriptors();
            usesDescriptors |= isDescriptor;
            boolean isOurs = member.equals("java/lang/System.exit") || member.equals("java/lang/IO.readln");
            if (isDescriptor || isOurs) file.putChar(start + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        openStaticState(file, starts, end, isMain && !Modifier.isInterface(file.getChar(end)));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream data = new DataOutputStream(patched);
        data.write(bytes, 0, end);
        data.writeByte(1);
        data.writeUTF("JudgeHost");
        data.writeByte(7);
        data.writeShort(count);
        data.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }

    /** Lets a class's static state be set up again, or else notes that it has an initialiser. Its flags are at `offset`. */
    private static void openStaticState(ByteBuffer file, int[] starts, int offset, boolean mayChange) {
        for (int start : starts) {
            if (start == 0 || file.get(start) != 1 || !textAt(file, start).equals("<clinit>")) continue;
            if (mayChange) System.arraycopy(SET_UP.getBytes(StandardCharsets.UTF_8), 0, file.array(), start + 3, SET_UP.length());
            else needsFreshLoader = true;
        }
        int at = offset + 10 + 2 * file.getChar(offset + 6);
        for (int fields = file.getChar(at - 2); fields > 0; fields--) {
            int flags = file.getChar(at), attributes = file.getChar(at + 6);
            if (Modifier.isStatic(flags) && mayChange) file.putChar(at, (char) (flags & ~Modifier.FINAL));
            for (at += 8; attributes > 0; attributes--) at += 6 + file.getInt(at + 2);
        }
    }

    private static int constantSize(int tag) {
        if (tag == 5 || tag == 6) return 9;
        if (tag == 15) return 4;
        return tag == 7 || tag == 8 || tag == 16 || tag == 19 || tag == 20 ? 3 : 5;
    }

    /** The name of the class, or of the name-and-type, whose index is stored at `offset`. */
    private static String nameAt(ByteBuffer file, int[] starts, int offset) {
        return textAt(file, starts[file.getChar(starts[file.getChar(offset)] + 1)]);
    }

    private static String textAt(ByteBuffer file, int text) {
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
