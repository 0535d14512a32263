// Calls a solution on each board that comes.
namespace Nrooks;

internal static class Driver
{
    private const string Mark = "\n@nrooks@";

    private static int Main()
    {
        Console.Error.WriteLine(Mark);
        while (Console.ReadLine() is string line)
        {
            int[][] rooks = line.Split(' ').Skip(1).Select(int.Parse).Chunk(2).ToArray();
            try
            {
                var solution = new Solution();
                var clock = System.Diagnostics.Stopwatch.StartNew();
                var answer = solution.MinMoves(rooks);
                long took = (long)(clock.ElapsedTicks * 1e9 / System.Diagnostics.Stopwatch.Frequency);
                Console.Error.WriteLine(FormattableString.Invariant($"{Mark} {took} {answer}"));
            }
            catch (Exception thrown)
            {
                var lines = thrown.ToString().Split('\n').Where(frame => !frame.Contains("Nrooks.Driver"));
                Console.Error.WriteLine(string.Join('\n', lines));
                return 1;
            }
        }
        return 0;
    }
}
