// verdict: AC
// Breadth-first search over (row, column, wall used): O(NM).
import java.io.*;
import java.util.*;

public class Accepted {
    static final int[] DR = {1, 0, -1, 0}, DC = {0, 1, 0, -1};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer header = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(header.nextToken()), m = Integer.parseInt(header.nextToken());
        char[][] grid = new char[n][];
        for (int r = 0; r < n; r++) grid[r] = in.readLine().toCharArray();
        System.out.println(search(n, m, grid));
    }

    static int search(int n, int m, char[][] grid) {
        boolean[][][] seen = new boolean[2][n][m];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 1, 0});
        seen[0][0][0] = true;
        while (!queue.isEmpty()) {
            int[] state = queue.poll();
            int r = state[0], c = state[1], length = state[2];
            if (r == n - 1 && c == m - 1) return length;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
                int walls = state[3] + (grid[nr][nc] - '0');
                if (walls > 1 || seen[walls][nr][nc]) continue;
                seen[walls][nr][nc] = true;
                queue.add(new int[] {nr, nc, length + 1, walls});
            }
        }
        return -1;
    }
}
