// verdict: AC, TLE
// Scans only the edge that a move uncovers: O(NM(H+W)), or n^3 in the side length.
import java.io.*;
import java.util.*;

public class ScanLeadingEdge {
    static final StreamTokenizer IN = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static final int[] DR = {1, 0, -1, 0}, DC = {0, 1, 0, -1};
    static int n, m, h, w;
    static int[][] grid;

    public static void main(String[] args) throws IOException {
        n = next();
        m = next();
        grid = new int[n + 1][m + 1];
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++) grid[r][c] = next();
        h = next();
        w = next();
        System.out.println(search(next(), next(), next(), next()));
    }

    static int search(int sr, int sc, int fr, int fc) {
        boolean[][] seen = new boolean[n + 1][m + 1];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {sr, sc, 0});
        seen[sr][sc] = true;
        while (!queue.isEmpty()) {
            int[] state = queue.poll();
            int r = state[0], c = state[1], moves = state[2];
            if (r == fr && c == fc) return moves;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr < 1 || nc < 1 || nr + h - 1 > n || nc + w - 1 > m) continue;
                if (!edgeIsFree(nr, nc, d) || seen[nr][nc]) continue;
                seen[nr][nc] = true;
                queue.add(new int[] {nr, nc, moves + 1});
            }
        }
        return -1;
    }

    static boolean edgeIsFree(int r, int c, int d) {
        if (DR[d] != 0) {
            int row = DR[d] > 0 ? r + h - 1 : r;
            for (int j = c; j < c + w; j++)
                if (grid[row][j] == 1) return false;
        } else {
            int column = DC[d] > 0 ? c + w - 1 : c;
            for (int i = r; i < r + h; i++)
                if (grid[i][column] == 1) return false;
        }
        return true;
    }

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }
}
