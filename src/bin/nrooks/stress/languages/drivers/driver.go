// Calls a solution on each board that comes.
package main

import (
	"bufio"
	"fmt"
	"os"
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
		fmt.Fprintln(os.Stderr, mark, minMoves(rooks))
	}
}
