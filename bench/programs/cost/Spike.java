// Slow near one point of three fields of five, and flat far from it.
import java.util.Scanner;

public class Spike {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        double[] v = new double[5];
        for (int i = 0; i < 5; i++) v[i] = in.nextInt();
        double distance = Math.sqrt(square(v[0] - 1700) + square(v[2] - 8300) + square(v[3] - 4600));
        long state = 1;
        for (long step = (long) (5e7 * (1 - distance / 5000)); step > 0; step--) state = state * 6364136223846793005L + 1;
        System.out.println(state);
    }

    static double square(double x) {
        return x * x;
    }
}
