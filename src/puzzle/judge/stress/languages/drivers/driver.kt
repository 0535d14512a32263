// Calls a solution on each board that comes.
package nrooks

import Solution
import kotlin.system.exitProcess

private const val MARK = "\n@nrooks@"

fun main() {
    System.err.println(MARK)
    for (line in System.`in`.bufferedReader().lineSequence()) {
        val lines = line.split(" ").drop(1).map(String::toInt)
        val rooks = lines.chunked(2) { it.toIntArray() }.toTypedArray()
        try {
            val solution = Solution()
            val started = System.nanoTime()
            val answer: Any? = solution.minMoves(rooks)
            val took = System.nanoTime() - started
            System.out.flush()
            System.err.println("$MARK $took $answer")
        } catch (thrown: Throwable) {
            thrown.stackTrace = thrown.stackTrace.filterNot { it.className.startsWith("nrooks.") }.toTypedArray()
            thrown.printStackTrace()
            exitProcess(1)
        }
    }
}
