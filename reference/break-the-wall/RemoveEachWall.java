// verdict: TLE
// Removes each wall in turn and searches again: O((NM)^2), or n^4 in the side length.
import java.io.*;
import java.util.*;

public class RemoveEachWall {
    static final int[] DR = {1, 0, -1, 0}, DC = {0, 1, 0, -1};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer header = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(header.nextToken()), m = Integer.parseInt(header.nextToken());
        char[][] grid = new char[n][];
        for (int r = 0; r < n; r++) grid[r] = in.readLine().toCharArray();
        int best = search(n, m, grid);
        for (char[] row : grid) {
            for (int c = 0; c < m; c++) {
                if (row[c] == '0') continue;
                row[c] = '0';
                int length = search(n, m, grid);
                row[c] = '1';
                if (length > 0 && (best < 0 || length < best)) best = length;
            }
        }
        System.out.println(best);
    }

    static int search(int n, int m, char[][] grid) {
        boolean[][] seen = new boolean[n][m];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 1});
        seen[0][0] = true;
        while (!queue.isEmpty()) {
            int[] state = queue.poll();
            int r = state[0], c = state[1], length = state[2];
            if (r == n - 1 && c == m - 1) return length;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
                if (grid[nr][nc] == '1' || seen[nr][nc]) continue;
                seen[nr][nc] = true;
                queue.add(new int[] {nr, nc, length + 1});
            }
        }
        return -1;
    }
}
