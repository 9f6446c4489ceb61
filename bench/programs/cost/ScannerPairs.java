// Quadratic, behind slow reading.
import java.util.Scanner;

public class ScannerPairs {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] a = new int[in.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
        long inversions = 0;
        for (int i = 0; i < a.length; i++)
            for (int j = 0; j < i; j++) if (a[j] > a[i]) inversions++;
        System.out.println(inversions);
    }
}
