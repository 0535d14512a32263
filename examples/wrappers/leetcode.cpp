// Runs an unchanged `class Solution`, from solution.cpp, on the board that comes on standard input.
//
//     c++ -std=c++20 -O2 -I. leetcode.cpp -o solution && nrooks stress -- ./solution

// LeetCode has the standard library in scope with no include.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
using namespace std;

#include "solution.cpp"

int main() {
    vector<vector<int>> rooks;
    char mark;
    cin >> mark;
    for (int row, col; cin >> mark >> row >> mark >> col >> mark; cin >> mark) {
        rooks.push_back({row, col});
    }
    // What the solution prints is for debugging, and only what it returns is the answer.
    ostream answers(cout.rdbuf(cerr.rdbuf()));
    answers << Solution().minMoves(rooks) << endl;
}
