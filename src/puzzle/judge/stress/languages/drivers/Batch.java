package nrooks;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.jar.JarFile;

/**
 * Runs a Java or Kotlin program on each file in `boards`, as `stress/batch.rs` describes. For
 * Kotlin, the one argument is a jar. For Java, the arguments are a folder of classes, the name of
 * the main class, and whatever is to be passed to that class.
 */
public final class Batch {
    public static void main(String[] arguments) throws Exception {
        File classes = new File(arguments[0]);
        String mainClass = classes.isFile() ? mainClassOf(classes) : arguments[1];
        String[] passed = Arrays.stream(arguments).skip(2).toArray(String[]::new);
        URL[] path = {classes.toURI().toURL()};

        for (int number = 1; new File("boards/" + number).exists(); number++) {
            PrintStream output = unclosableOutput();
            // A new loader makes new classes, so every static variable starts afresh.
            try (InputStream board = new BufferedInputStream(new FileInputStream("boards/" + number));
                    URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
                System.setIn(board);
                System.setOut(output);
                loader.loadClass(mainClass).getMethod("main", String[].class).invoke(null, (Object) passed);
                waitForOtherThreads();
            }
            output.print("@nrooks@\n");
            output.flush();
        }
    }

    private static String mainClassOf(File jar) throws IOException {
        try (JarFile opened = new JarFile(jar)) {
            return opened.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    /** Programs often close their output when they are done, but the next run still needs it. */
    private static PrintStream unclosableOutput() {
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    /** Some programs do their work in a new thread, to get a larger stack. */
    private static void waitForOtherThreads() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount()];
        for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
            if (thread != Thread.currentThread() && !thread.isDaemon()) {
                thread.join();
            }
        }
    }
}
