package nrooks;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.StringTokenizer;

/** With `serve`, calls a solution on each board that comes. With `main`, runs it as a program. */
public final class Driver {
    private static final String MARK = "\n@nrooks@";

    /** Stands in for JavaFX's, which LeetCode has in scope. */
    @SuppressWarnings("serial")
    public static final class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }
    }

    public static void main(String[] mode) throws IOException, ReflectiveOperationException {
        try {
            if (mode[0].equals("serve")) {
                serve(find("minMoves", int[][].class));
            } else {
                find("main", String[].class).invoke(null, (Object) new String[0]);
            }
        } catch (InvocationTargetException thrown) {
            Throwable cause = thrown.getCause();
            cause.setStackTrace(
                    Arrays.stream(cause.getStackTrace())
                            .filter(frame -> !frame.getClassName().matches("nrooks.*|.*\\.reflect\\..*"))
                            .toArray(StackTraceElement[]::new));
            cause.printStackTrace();
            System.exit(1);
        }
    }

    /** The method of that name, in `Solution` or else in any of the learner's classes. */
    private static Method find(String name, Class<?> parameter) throws ClassNotFoundException {
        String[] files = new File(".").list((folder, file) -> file.endsWith(".class"));
        Arrays.sort(files, (a, b) -> Boolean.compare(b.equals("Solution.class"), a.equals("Solution.class")));
        for (String file : files) {
            Class<?> type = Class.forName(file.replace(".class", ""), false, Driver.class.getClassLoader());
            try {
                Method method = type.getDeclaredMethod(name, parameter);
                method.setAccessible(true);
                return method;
            } catch (NoSuchMethodException absent) {
                continue;
            }
        }
        System.err.println("no class has " + name + "(" + parameter.getSimpleName() + ")");
        System.exit(1);
        return null;
    }

    private static void serve(Method solve) throws IOException, ReflectiveOperationException {
        BufferedReader boards = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.err;
        Constructor<?> fresh = solve.getDeclaringClass().getDeclaredConstructor();
        fresh.setAccessible(true);
        answers.println(MARK);
        for (String line; (line = boards.readLine()) != null; ) {
            StringTokenizer numbers = new StringTokenizer(line);
            int[][] rooks = new int[Integer.parseInt(numbers.nextToken())][2];
            for (int[] rook : rooks) {
                rook[0] = Integer.parseInt(numbers.nextToken());
                rook[1] = Integer.parseInt(numbers.nextToken());
            }
            Object solution = fresh.newInstance();
            long started = System.nanoTime();
            Object answer = solve.invoke(solution, (Object) rooks);
            long took = System.nanoTime() - started;
            System.out.flush();
            answers.println(MARK + " " + took + " " + answer);
        }
    }
}
