// Calls a solution on each board that comes.
package main

import (
	"bufio"
	"fmt"
	"os"
	nrooksTime "time" // A solution may have a `time` of its own.
)

func main() {
	const mark = "\n@nrooks@"
	boards := bufio.NewReader(os.Stdin)
	fmt.Fprintln(os.Stderr, mark)
	for {
		var count int
		if _, err := fmt.Fscan(boards, &count); err != nil {
			return
		}
		rooks := make([][]int, count)
		for i := range rooks {
			rooks[i] = make([]int, 2)
			if _, err := fmt.Fscan(boards, &rooks[i][0], &rooks[i][1]); err != nil {
				return
			}
		}
		started := nrooksTime.Now()
		answer := minMoves(rooks)
		fmt.Fprintln(os.Stderr, mark, nrooksTime.Since(started).Nanoseconds(), answer)
	}
}
