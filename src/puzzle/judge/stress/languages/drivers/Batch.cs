// With NROOKS_BATCH set, runs the program on each file in `boards`, as `stress/batch.rs` describes.
namespace Nrooks;

using System.Runtime.CompilerServices;
using System.Runtime.Loader;

internal static class Batch
{
    // This runs before `Main`, which leaves the program its own entry point.
    [ModuleInitializer]
    internal static void RunIfAsked()
    {
        if (Environment.GetEnvironmentVariable("NROOKS_BATCH") is null) return;
        // The copies that are loaded below come here too.
        Environment.SetEnvironmentVariable("NROOKS_BATCH", null);

        for (int number = 1; File.Exists($"boards/{number}"); number++)
        {
            var output = new StringWriter();
            Console.SetIn(new StringReader(File.ReadAllText($"boards/{number}")));
            Console.SetOut(output);
            // A new context makes new classes, so every static variable starts afresh.
            var copy = new AssemblyLoadContext(null).LoadFromAssemblyPath(typeof(Batch).Assembly.Location);
            var main = copy.EntryPoint;
            object[] arguments = main.GetParameters().Length == 0 ? null : new object[] { new string[0] };
            if (main.Invoke(null, arguments) is not (null or 0) || Environment.ExitCode != 0) break;

            using var printed = new StreamWriter(Console.OpenStandardOutput());
            printed.Write($"{output}@nrooks@\n");
        }
        Environment.Exit(0);
    }
}
