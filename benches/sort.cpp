// The usual solution, with no checks: sort FILE ROOKS prints the seconds and the sum of the answers.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    std::vector<int32_t> pairs(std::filesystem::file_size(argv[1]) / sizeof(int32_t));
    std::ifstream(argv[1], std::ios::binary).read(reinterpret_cast<char*>(pairs.data()), pairs.size() * sizeof(int32_t));
    const int64_t n = std::atoll(argv[2]);

    const auto started = std::chrono::steady_clock::now();
    int64_t total = 0;
    std::vector<int32_t> lines(n);
    for (size_t board = 0; board < pairs.size(); board += 2 * n) {
        for (int axis : {0, 1}) {
            for (int64_t i = 0; i < n; i++) lines[i] = pairs[board + 2 * i + axis];
            std::sort(lines.begin(), lines.end());
            for (int64_t i = 0; i < n; i++) total += std::llabs(lines[i] - i);
        }
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    std::printf("%.9f %lld\n", seconds.count(), static_cast<long long>(total));
}
