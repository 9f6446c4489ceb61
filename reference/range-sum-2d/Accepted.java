// verdict: AC
// Two-dimensional prefix sums: O(NM + K).
import java.io.*;

public class Accepted {
    static final StreamTokenizer IN = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    public static void main(String[] args) throws IOException {
        int n = next(), m = next();
        int[][] sums = new int[n + 1][m + 1];
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++) sums[r][c] = next() + sums[r - 1][c] + sums[r][c - 1] - sums[r - 1][c - 1];
        StringBuilder out = new StringBuilder();
        for (int k = next(); k > 0; k--) {
            int i = next(), j = next(), x = next(), y = next();
            out.append(sums[x][y] - sums[i - 1][y] - sums[x][j - 1] + sums[i - 1][j - 1]).append('\n');
        }
        System.out.print(out);
    }

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }
}
